package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.stack.Method;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In each source, {@code //@} marks a line of the method, and {@code //^} its declaration. */
class DeclarationsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "void f() { //^\n if (OFF) {\n a();\n }\n if (OFF) { b(); }\n c(); //@\n}",
        "void f() { //^\n /* } */ // }\n g('}', \"}\\\"}\", '\\'', 'é', '}');\n c(); //@\n}",
        "void f() { //^\n g(\"\"\"\n } \" \\\"\"\" }\n \"\"\");\n c(); //@\n}",
        "void f() { //^\n /* void f() { */\n g(\"void f() {\");\n c(); //@\n}",
        "@A(x = {1})\nstatic <T> List<T>\nf( //^\n@B(\")\") int a)\nthrows X,\nY\n{\nc(); //@\n}",
        "int f()[] { //^\n c(); //@\n}",
        "void f(int a) {\n}\nvoid f() { //^\n c(); //@\n}\nvoid f(long a) {\n}",
        "void f() { //^\n f(1);\n if (f(2)) {\n x.f(3); //@\n }\n}",
        "void f() { //^\n x = a ? f(1) : new int[] {\n c() //@\n };\n}",
        "void f() { //^\n new R() {\n void f() {\n }\n };\n c(); //@\n}",
        "void f() {\n new R() {\n void f() { //^\n c(); //@\n }\n };\n}",
        "void f() { //^\n go(new R() { void f() { //@\n c();\n }});\n}",
        "void f() { //^\n new R() { void ff() { c(); } }; //@\n}",
        "void f() { //^\n} //@",
        "void f() {\n}\nint x = f(); //@ //^\n",
        "abstract void f();\nvoid g() {\n c(); //@ //^\n}",
        "void f() {\n c(); //@ //^\n",
      })
  void findsAMethod(String source) {
    check("A.java", source, "a.A", "f");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "class B {\n B(int a, //^\n int b) { //@\n }\n}",
        "class B {\n B() {\n }\n int x = 1; //@ //^\n}",
        "record B(int a) {\n B { //@ //^\n }\n}",
      })
  void findsAConstructor(String source) {
    for (String type : List.of("B", "a.A$B", "a.A$1B")) {
      check("A.java", source, type, "<init>");
    }
  }

  @Test
  void lambdaAndAnonymousClassStayOnTheirLine() {
    String source = "void f() {\n go(() ->\n c()); //@ //^\n}";
    check("A.java", source, "A", "lambda$f$0");
    check("A.java", source, "A$1", "<init>");
  }

  @Test
  void findsOtherNamesAndLanguages() {
    check("A.java", "void größe$() { //^\n c(); //@\n}", "A", "größe$");
    check("A.kt", "fun f(a: Int): List<Int> { //^\n c() //@\n}", "AKt", "f");
    check("A.groovy", "def f() { //^\n g(/\\}/)\n \"\"\"${\n c() //@\n}\"\"\"\n}", "A", "f");
    check("A.scala", "def f(a: Int): Int = { //^\n g('sym)\n c() //@\n}", "A", "f");
  }

  private static void check(String file, String text, String type, String method) {
    Source source = new Source(file, Optional.empty(), text.getBytes(UTF_8));
    assertThat(source.declarations().lineOf(new Method(type, method, ""), lineOf(text, "//@")))
        .isEqualTo(lineOf(text, "//^"));
  }

  private static int lineOf(String text, String mark) {
    return text.substring(0, text.indexOf(mark)).split("\n", -1).length;
  }
}
