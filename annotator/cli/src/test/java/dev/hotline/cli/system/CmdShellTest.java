package dev.hotline.cli.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CmdShellTest extends InWorkspace {
  private final Shell shell = new CmdShell("cmd.exe", List.of());

  private Optional<Path> find(String name) {
    String path = ";no\0where;\"" + elsewhere.path("jdk") + "\";" + elsewhere.path("maven") + ";";
    String suffixes = ".COM;.EXE;.BAT;.CMD;.VBS;.VBE;.JS;.JSE;.WSF;.WSH;.MSC";
    return shell.find(name, project.root(), Map.of("Path", path, "PATHEXT", suffixes));
  }

  @Test
  void findsProgramsByTheirSuffixesAndPassesOverScriptsForSh() throws IOException {
    Path java = elsewhere.write("jdk/java.exe", "");
    Path maven = elsewhere.write("maven/mvn.cmd", "");
    Path gradle = project.write("gradlew.bat", "");
    for (String other : List.of("maven/mvn", "jdk/mvn.js", "maven/java.cmd")) {
      elsewhere.write(other, "");
    }
    project.write("gradlew", "");
    project.write("java.exe", "");

    assertThat(find("java")).contains(java);
    assertThat(find("java.exe")).contains(java);
    assertThat(find("mvn")).contains(maven);
    assertThat(find("gradlew")).contains(gradle);
    assertThat(find(project.path("gradlew").toString())).contains(gradle);
    assertThat(find("./mvn")).isEmpty();
    assertThat(find("a|b")).isEmpty();
  }

  @Test
  void aProgramGetsQuotesAndWildcardsAsText() throws IOException {
    List<String> words = List.of("java", "a b", "%OS%&", "say \"hi\"", "a\\\"b", "*", "?\\");

    assertThat(shell.starting(Path.of("java.exe"), words, false).command())
        .containsExactly(
            "java.exe",
            "a b",
            "%OS%&",
            "\"say \\\"hi\\\"\"",
            "\"a\\\\\\\"b\"",
            "\"*\"",
            "\"?\\\\\"");
  }

  private static Windows typing(String line) {
    return new Windows(new Properties(), Map.of("HOTLINE_ARGUMENTS", line));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run  lib\\* "a b"   | run,lib\\*,a b
          a"b c"d "" e        | ab cd,,e
          a\\"b c\\\\\\"d     | a"b,c\\"d
          "a b\\\\" c\\\\d\\  | a b\\,c\\\\d\\
          "q""r s" "open end  | q"r s,open end
          """)
  void theTypedLineIsSplitAsByJavaButNotExpanded(String line, String words) {
    assertThat(typing(line).arguments(List.of("expanded"))).containsExactly(words.split(","));
  }

  @Test
  void aWildcardIsInQuotesOnlyIfItWasTypedSo() throws IOException {
    Shell typed = typing("run java \"*\" * lib\\*;. \"my dir\\\\\"*.txt").shell();
    List<String> words = List.of("java", "-Dours=*", "*", "*", "lib\\*;.", "my dir\\*.txt");

    assertThat(typed.starting(Path.of("java.exe"), words, false).environment())
        .containsEntry(
            "HOTLINE_COMMAND", "java.exe \"-Dours=*\" \"*\" * lib\\*\";.\" \"my dir\\\\\"*.txt");
    Shell plain = typing("run java \"*\" * lib\\*;.").shell();
    assertThat(plain.starting(Path.of("java.exe"), words.subList(0, 5), false).command())
        .containsExactly("java.exe", "\"-Dours=*\"", "\"*\"", "*", "lib\\*;.");
  }

  @Test
  void aBatchFileGetsItsWordsThroughAVariableWithNoneOutsideQuotes() throws IOException {
    List<String> words = List.of("mvn", "test", "-Da=b,c", "\"&calc", "%OS%", "^", "C:\\a b\\", "");

    ProcessBuilder builder = shell.starting(Path.of("my mvn.CMD"), words, false);

    assertThat(builder.command())
        .containsExactly("cmd.exe", "/d", "/v:off", "/s", "/c", "\"%HOTLINE_COMMAND%\"");
    assertThat(builder.environment().get("HOTLINE_COMMAND"))
        .isEqualTo(
            "\"my mvn.CMD\" test \"-Da=b,c\" \"\"\"&calc\" \"%OS%\" \"^\" \"C:\\a b\\\\\" \"\"");
    assertThat(builder.redirectOutput()).isEqualTo(Redirect.INHERIT);
    assertThatIOException()
        .isThrownBy(() -> shell.starting(Path.of("mvn.cmd"), List.of("mvn", "a\nb"), false))
        .withMessageContaining("line break");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "C:\\a\\b.hotline|C:\\a\\b.hotline",
        "a b|\"a b\"",
        "a,b|\"a,b\"",
        "5%|\"5%\"",
        "%OS% x|^%\"OS\"^%\" x\""
      })
  void aSuggestedWordIsQuotedForAPrompt(String word, String typed) {
    assertThat(shell.quoted(List.of("hotline", word))).isEqualTo("hotline " + typed);
  }

  @Test
  void aPlainLineKeepsItsBackslashes() {
    assertThat(shell.takeApart("cd ..\\old && java -jar \"C:\\my app\\a.jar\" -Dx=1"))
        .contains(
            new Shell.PlainLine("..\\old", List.of("java", "-jar", "C:\\my app\\a.jar", "-Dx=1")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java %X%",
        "java \"%X%\"",
        "java 'a b'",
        "a & b",
        "java \"a\"\"b\"",
        "java \\\"a\\\""
      })
  void anyOtherLineIsLeftToCmd(String line) {
    assertThat(shell.takeApart(line)).isEmpty();
    assertThat(shell.interpreting(line).command()).endsWith("/c", '"' + line + '"');
  }
}
