package dev.hotline.cli.ide;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

@DisabledOnOs(
    value = OS.WINDOWS,
    disabledReason = "its paths and permissions are not those of Windows")
class MergingTest extends InWorkspace {
  private static final String JAR = "/opt/R&D <it's> 100%/hotline.jar";
  private static final String ACTIONS =
      "<actions>\n\t<!-- caf\u00e9 </actions> -->\n\t<action a='1'><actionName>x</actionName></action>\n</actions>";
  private static final String TASKS = ".vscode/tasks.json";

  private Ide.Outcome setUp(Ide ide, String jar) throws IOException {
    return ide.setUp(project.root(), new Launcher(Path.of("/my jdk/bin/java"), Path.of(jar)));
  }

  /** Sets up twice, and checks that the user's bytes are all still there, in their order. */
  private byte[] merged(Ide ide, String name, byte[] before) throws IOException {
    project.write(name, before);
    setUp(ide, JAR);
    byte[] after = Files.readAllBytes(project.path(name));
    int kept = 0;
    for (byte next : after) {
      kept += kept < before.length && before[kept] == next ? 1 : 0;
    }
    assertThat(kept).as(new String(after, ISO_8859_1)).isEqualTo(before.length);
    assertThat(setUp(ide, JAR).changes()).allMatch(line -> line.endsWith("left as it is"));
    assertThat(project.path(name)).hasBinaryContent(after);
    return after;
  }

  static Stream<Arguments> savedForms() {
    String declared = "<?xml version=\"1.0\" encoding=\"%s\"?>\n";
    return Stream.of(
        Arguments.of(ACTIONS, "UTF-8"),
        Arguments.of("\uFEFF" + ACTIONS.replace("\n", "\r\n") + "\r\n<!-- end -->", "UTF-8"),
        Arguments.of(
            ACTIONS.replace("\n", "").replace("caf", "\uD83D\uDE00".repeat(5_000)), "UTF-8"),
        Arguments.of(declared.formatted("ISO-8859-1") + ACTIONS, "ISO-8859-1"),
        Arguments.of("\uFEFF" + declared.formatted("UTF-16") + ACTIONS, "UTF-16LE"));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void xmlKeepsEveryByte(String text, String charset) throws Exception {
    project.write("pom.xml", "<project/>");
    byte[] after = merged(Ide.NETBEANS, "nbactions.xml", text.getBytes(Charset.forName(charset)));
    Document actions =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(project.path("nbactions.xml").toFile());

    assertThat(actions.getElementsByTagName("action").getLength()).isEqualTo(4);
    assertThat(actions.getElementsByTagName("exec.args").item(0).getTextContent())
        .contains(" -jar \"" + JAR + "\" run");
    assertThat(new String(after, charset).matches("(?s).*[^\r]\n.*"))
        .isEqualTo(!text.contains("\r"));
  }

  @Test
  void entitiesOfABuildFileAreNeitherReadNorExpanded() throws IOException {
    project.write("common.xml", "<broken");
    String build =
        "<!DOCTYPE project [<!ENTITY common SYSTEM 'common.xml'>]><project>&common;</project>";
    merged(Ide.NETBEANS, "build.xml", build.getBytes(ISO_8859_1));
    assertThat(project.read("build.xml")).contains("&common;\n", "name=\"hotline-profile\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{\"version\": 2 }",
        "\u00ef\u00bb\u00bf// caf\u00e9 ]\r\n{\r\n\t\"tasks\": [ /* , */ ]\r\n}",
        "{\"tasks\": [\n  {\"label\": \"a\"} // b, c\n], \"inputs\": [{\"tasks\": []}]}",
        "{\"version\": \"2.0.0\", \"tasks\": [{\"label\": \"a]\"} /* b */ , ],}\n// end",
        "{\"windows\": {\"tasks\": []}, \"x\": true // why\n}"
      })
  void tasksKeepEveryByte(String text) throws IOException {
    byte[] after = merged(Ide.VSCODE, TASKS, text.getBytes(ISO_8859_1));
    String json = new String(after, ISO_8859_1).replace("\u00ef\u00bb\u00bf", "");
    JsonNode tasks =
        JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build()
            .readTree(json)
            .get("tasks");

    assertThat(tasks.findValuesAsText("label"))
        .endsWith("Hotline: Profile lines", "Hotline: Annotate sources");
    assertThat(tasks.get(tasks.size() - 1).at("/args/2").asText()).isEqualTo(JAR);
  }

  @ParameterizedTest
  @CsvSource({
    "NETBEANS, build.xml",
    "INTELLIJ, .hotline/Hotline.xml",
    "ECLIPSE, Hotline - Profile lines.launch",
    "VSCODE, " + TASKS
  })
  void editedEntryStaysUntilHotlineMovesAndIsThenBackedUp(Ide ide, String name) throws IOException {
    project.write("build.xml", "<project/>");
    setUp(ide, "/old/new/hotline.jar");
    String edited = project.read(name).replace("--format", "--no-code");
    Files.setPosixFilePermissions(
        project.write(name, edited), PosixFilePermissions.fromString("rwxrw----"));
    setUp(ide, "/old/new/hotline.jar");
    assertThat(project.read(name)).isEqualTo(edited);

    assertThat(setUp(ide, "/new/hotline.jar").changes().get(0)).endsWith(".before-hotline");
    assertThat(project.read(name + ".before-hotline")).isEqualTo(edited);
    assertThat(project.read(name))
        .isEqualTo(edited.replace("/old", "").replace("--no-code", "--format"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(project.path(name))))
        .isEqualTo("rwxrw----");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "netbeans | nbactions.xml | <actions><action></actions> | does not parse at line 1",
        "netbeans | nbactions.xml | <actions/><actions/> | does not parse",
        "netbeans | nbactions.xml | <other/> | where <actions> belongs",
        "netbeans | nbactions.xml | <actions><!-- \u00e9 --></actions> | is not in UTF-8",
        "netbeans | pom.xml | <project> | does not parse",
        "eclipse | Hotline - Annotate sources.launch | <<<<<<< HEAD | does not parse",
        "vscode | .vscode/tasks.json | {\"tasks\": [ | does not parse at line 1",
        "vscode | .vscode/tasks.json | {} {} | does not parse",
        "vscode | .vscode/tasks.json | [] | does not parse",
        "vscode | .vscode/tasks.json | {\"tasks\": {}} | has no list"
      })
  void fileThatDoesNotParseLeavesAllUntouched(String ide, String name, String text, String cause)
      throws IOException {
    project.write("pom.xml", "<project/>");
    project.write(name, text.getBytes(ISO_8859_1));
    List<Path> before = filesIn(project.root());

    hotline("ide", ide).assertFailed(1, name, cause, "left untouched");
    assertThat(project.path(name)).hasBinaryContent(text.getBytes(ISO_8859_1));
    assertThat(filesIn(project.root())).isEqualTo(before);
  }

  @Test
  void gradleIsRunUnderHotline() throws IOException {
    project.write("build.gradle.kts", "");
    project.write("gradlew", "");
    setUp(Ide.VSCODE, JAR);
    assertThat(project.read(TASKS))
        .contains("${workspaceFolder}/gradlew", "--console=plain", JAR.toString());
    assertThat(project.path(".vscode/hotline.gradle")).doesNotExist();
  }

  @Test
  void nothingIsWrittenThroughALinkOutOfTheProject() throws IOException {
    Files.createSymbolicLink(project.path(".vscode"), elsewhere.root());
    hotline("ide", "vscode").assertFailed(1, "leads out of the project");
    assertThat(elsewhere.root()).isEmptyDirectory();
  }

  @Test
  void pathThatAnIdeWouldExpandIsRefused() {
    assertThatIOException()
        .isThrownBy(() -> setUp(Ide.VSCODE, "/${x}/hotline.jar"))
        .withMessageContaining("misread the '$'");
  }

  @ParameterizedTest
  @CsvSource({"NEOVIM, cmd = { ", "HELIX, args = ["})
  void anEditorsSettingsArePrintedWithWholePaths(Ide ide, String start) throws IOException {
    Launcher launcher = new Launcher(Path.of("/my jdk/java"), Path.of("/it's/hotline.jar"));
    assertThat(ide.setUp(project.root(), launcher).printed())
        .contains(start, "\"/my jdk/java\"", "\"-jar\", \"/it's/hotline.jar\", \"lsp\"");
    assertThat(project.root()).isEmptyDirectory();
  }

  @Test
  void wrongArgumentsAreOneLine() {
    hotline("ide").assertFailed(2, "netbeans, intellij, eclipse, vscode");
    hotline("ide", "emacs").assertFailed(2, "unknown IDE 'emacs'");
    hotline("ide", "vscode", "gone").assertFailed(1, "no directory");
    hotline("ide", "netbeans").assertFailed(1, "no pom.xml and no build.xml");
  }

  private static List<Path> filesIn(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.sorted().toList();
    }
  }
}
