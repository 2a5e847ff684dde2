package dev.hotline.annotator.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingSourcesTest extends InWorkspace {
  private static final String RIGHT = "package a.b;\nright();\n";
  private static final String WRONG = "package a.b;\nwrong();\n";

  private final Recorded recording = new Recorded().add(900, "a.b.C.f:2");

  private static void assertFoundRight(Outcome annotate) {
    assertThat(annotate.out()).contains("   900 100.000 :right();");
    assertThat(annotate.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C.java",
        "a/b/C.java",
        "src/a/b/C.java",
        "src/main/java/a/b/C.java",
        "src/test/java/a/b/C.java",
        "core/src/main/java/a/b/C.java",
        "libs/my core/src/integrationTest/java/a/b/C.java",
        "core/target/generated-sources/annotations/a/b/C.java",
        "core/build/generated-src/antlr/main/a/b/C.java",
        "core/target/scala-2.13/src_managed/main/C.java",
        "core/build/generated/sources/annotationProcessor/java/main/a/b/C.java",
      })
  void workingDirectoryNeedsNoFlag(String path) throws IOException {
    project.write("core/pom.xml", "");
    project.write("libs/my core/build.gradle.kts", "");
    project.write(path, RIGHT);
    project.write(".worktree/src/main/java/a/b/C.java", WRONG);
    project.record(recording);
    assertFoundRight(hotline("annotate"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"target/classes/", "target/two.jar", "build/classes/java/main/"})
  void classIsFromTheModuleThatBuiltIt(String output) throws IOException {
    project.write("one/src/main/java/a/b/C.java", WRONG);
    project.write("two/src/main/java/a/b/C.java", RIGHT);
    Path origin = Files.createDirectories(project.path("two/" + output));
    Path profile = project.record(recording.type("a.b.C", "C.java", origin.toUri().toString()));

    assertFoundRight(hotline("annotate"));
    assertFoundRight(elsewhere.hotline("annotate", profile.toString()));
  }

  @Test
  void twoCandidatesThatDifferGiveAWarning() throws IOException {
    project.write("one/src/main/java/a/b/C.java", WRONG);
    project.write("two/src/main/java/a/b/C.java", RIGHT);
    project.record(recording);

    assertThat(hotline("annotate").err())
        .contains(
            "could be", project.path("one/src").toString(), project.path("two/src").toString());
    assertFoundRight(hotline("annotate", "-d", "two"));
  }

  @Test
  void recordedWorkingDirectoryIsSearchedToo() throws IOException {
    elsewhere.write("src/main/java/a/b/C.java", RIGHT);
    project.record(recording.fact(Fact.WORKING_DIRECTORY, elsewhere.root()));
    assertFoundRight(hotline("annotate"));
  }

  @Test
  void launchedFileIsFoundByItsOrigin() throws IOException {
    Path launched = elsewhere.write("demos/C.java", RIGHT);
    project.write("C.java", WRONG);
    project.record(recording.type("a.b.C", "C.java", launched.toUri().toString()));
    assertFoundRight(hotline("annotate"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void launchedFileIsFoundByItsRelativePath(boolean recordedHere) throws IOException {
    (recordedHere ? elsewhere : project).write("demos/C.java", RIGHT);
    project.record(
        recording
            .fact(Fact.MAIN_SOURCE, "demos/C.java")
            .fact(Fact.WORKING_DIRECTORY, elsewhere.path(recordedHere ? "." : "gone")));
    assertFoundRight(hotline("annotate"));
  }

  @Test
  void launchedFileFindsOthersUnderItsSourceRoot() throws IOException {
    Path launched = elsewhere.write("demos/x/Main.java", "package x;");
    elsewhere.write("demos/a/b/C.java", RIGHT);
    project.record(recording.type("a.b.C", "C.java", launched.toUri().toString()));
    assertFoundRight(hotline("annotate"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"lib/src", "lib", "lib/src/a/b/", "lib/src/a/b/C.java", "c.zip", "C-sources.JAR"})
  void searchDirsComeFirstInAnyForm(String place) throws IOException {
    project.write("src/a/b/C.java", WRONG);
    elsewhere.write("lib/src/a/b/C.java", RIGHT);
    elsewhere.zip("c.zip", Map.of("module/a/b/C.java", RIGHT, "module/x/C.java", "package x;"));
    elsewhere.zip("C-sources.JAR", Map.of("a/b/C.java", RIGHT));
    project.record(recording);
    assertFoundRight(hotline("annotate", "--search-dirs=../else where/" + place));
  }

  @Test
  void unusableSearchDirsAreNamedAndPassedOver() throws IOException {
    project.write("bad.zip", "no zip");
    project.write("lib/0/C.java", new byte[Place.MAX_SOURCE_BYTES + 1]);
    project.write("lib/1/C.java", RIGHT);
    Files.createSymbolicLink(project.path("lib/loop"), project.path("lib"));
    project.record(recording);
    Outcome outcome = hotline("annotate", "-d", "gone,bad.zip", "-d", "lib");

    assertThat(outcome.out()).contains(":right();");
    assertThat(outcome.err()).hasLineCount(3).contains("no gone", "bad.zip as a zip", "16 MB");
  }

  @Test
  void baseDirsStripARelocatedPackage() throws IOException {
    project.write("src/a/b/C.java", RIGHT);
    project.record(new Recorded().add(900, "my.shaded.a.b.C.f:2"));

    assertThat(hotline("annotate").err()).contains("no source for my/shaded/a/b/C.java");
    assertFoundRight(hotline("annotate", "--base-dirs", "other,my/shaded/"));
  }

  @Test
  void filesOfOneNameAreToldApartByPackage() throws IOException {
    project.write("flat/one/C.java", "package x;\nother();\n");
    project.write("flat/two/C.java", RIGHT);
    project.record(recording.add(100, "x.C.f:2"));

    assertThat(hotline("report", "-d", "flat").out())
        .containsPattern("a/b/C.java:2 +right")
        .containsPattern("x/C.java:2 +other");
    assertThat(hotline("annotate", "-d", "flat/one").err()).contains("no source for a/b/C.java");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"C$In.f", "C$1.f", "C$1Local.f", "C.lambda$f$0", "Second.f", "Second$1.f"})
  void everyKindOfClassFindsItsFile(String method) throws IOException {
    Path source =
        project.write(
            "src/main/java/a/b/C.java",
            """
            package a.b;
            class C { class In {} Object o = new Object() {}; void f() { class Local {} } }
            class Second { Object o = new Object() {}; }
            """);
    Path classes = project.compile(source, "target/classes");
    String type = "a.b." + method.split("\\.")[0];
    project.record(new Recorded().classFile(classes, type).add(900, "a.b." + method + ":2"));

    assertThat(hotline("annotate").out()).contains("   900 100.000 :class C {");
  }

  @Test
  void undescribedNestedClassIsInTheFileOfItsOuterClass() throws IOException {
    project.write("src/a/b/C.java", RIGHT);
    project.record(new Recorded().type("a.b.Second", "C.java", "").add(900, "a.b.Second$1$In.f:2"));
    assertFoundRight(hotline("annotate"));
  }

  @ParameterizedTest
  @CsvSource({"21.0.99, true", "21.0.100, false", "21, false"})
  void srcZipServesOnlyIfItsJdkIsStillTheRecordedOne(String installed, boolean found)
      throws IOException {
    elsewhere.write("release", "JAVA_VERSION=\"" + installed + "\"\n");
    elsewhere.zip(
        "lib/src.zip", Map.of("java.base/java/util/List.java", "package java.util;\nright();"));
    project.write("src/java/util/List.java", "package java.util;\nwrong();");
    project.record(
        new Recorded()
            .fact(Fact.JAVA_HOME, elsewhere.root())
            .type("java.util.List", "List.java", "jrt:/java.base")
            .add(900, "java.util.List.of:2"));
    Outcome outcome = hotline("annotate");

    if (found) {
      assertFoundRight(outcome);
    } else {
      assertThat(outcome.out()).doesNotContain("right", "wrong");
      assertThat(outcome.err())
          .contains(
              "no source for java/util/List.java",
              "is now JDK " + installed + ", and not the recorded JDK 21.0.99");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gone, the recorded JDK 21.0.99 is not at",
    "bare, has no release file",
    "jre, jre has no lib/src.zip"
  })
  void warningSaysWhyTheJdkHasNoSources(String home, String why) throws IOException {
    elsewhere.write("bare/bin/java", "");
    elsewhere.write("jre/release", "JAVA_VERSION=21.0.99");
    project.record(
        new Recorded()
            .fact(Fact.JAVA_HOME, elsewhere.path(home))
            .type("java.util.List", "List.java", "jrt:/java.base")
            .add(900, "java.util.List.of:2"));
    assertThat(hotline("annotate").err()).hasLineCount(1).contains(why);
  }

  @ParameterizedTest
  @CsvSource({
    "a.b.ToolsKt, Tools.kt, package a.b",
    "a.b.Renamed, Tools.kt, @file:JvmPackageName(\"a.b\") package a",
    "a.b.C$, Many.scala, package a; package b",
    "a.b.C, Many.scala, package a.b:",
    "a.package$, package.scala, package object a {",
    "a.b.C$_f_closure1, Many.groovy, package a.b"
  })
  void otherLanguagesFilesMayLieAnywhere(String type, String file, String head) throws IOException {
    project.write("src/main/misc/" + file, head + "\nright();\n");
    project.write("src/main/apart/" + file, "package x\nwrong();\n");
    project.record(new Recorded().type(type, file, "").add(900, type + ".f:2"));
    assertFoundRight(hotline("annotate"));
  }

  @Test
  void scriptWithNoClassFileIsFoundByItsOrigin() throws IOException {
    Path script = elsewhere.write("my job.groovy", "#!/usr/bin/env groovy\nright();\n");
    project.record(
        new Recorded().type("my_job", "", script.toUri().toString()).add(900, "my_job.run:2"));
    assertFoundRight(hotline("annotate"));
  }

  @Test
  void classWithoutLineNumbersGetsItsMethodTotalsAndTheReason() throws IOException {
    Path source = project.write("C.java", "class C {\n  void f() {}\n}");
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-g:none", source.toString());
    project.record(new Recorded().classFile(project.root(), "C").add(900, "C.f"));
    Outcome annotate = hotline("annotate");

    assertThat(annotate.out())
        .contains("/* void C.f() total:    900 100.000 */", "Compiled without line numbers");
    assertThat(annotate.err())
        .hasLineCount(1)
        .contains("C.java was compiled without line numbers", "javac -g");
  }
}
