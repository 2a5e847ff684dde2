package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands in each IDE's files, and applies its link pattern. No IDE is started. */
class OtherIdesIT {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void intelliJsConsoleFindsTheHotLine() throws Exception {
    SampleProject shop = SampleProject.in(box, "my shop & co (2)");
    // Nearly the most that Linux takes in one argument.
    String libraries = ":/no/such/library-1.0.jar".repeat(5_000);
    assertThat(IdeFiles.generate(box, "intellij", shop).err()).contains("Hotline.xml", "tools/");
    Path file = shop.path(".hotline/Hotline.xml");
    Map<String, ?> macros =
        Map.of(
            "$JDKPath$",
            Jdk.CURRENT.home(),
            "$Classpath$",
            shop.compile() + libraries,
            "$FileClass$",
            SampleProject.MAIN,
            "$ProjectFileDir$",
            shop.root());
    String option = "//tool[@name='%s']//option[@name='%%s']/@value";
    List<String> keys = List.of("WORKING_DIRECTORY", "COMMAND", "PARAMETERS");

    assertThat(launch(file, option.formatted("Profile lines"), keys, macros).err())
        .contains(SampleProject.HOT_FRAME);
    assertThat(launch(file, option.formatted("Show hot lines"), keys, macros).out())
        .contains(SampleProject.HOT_FRAME);

    launch(file, option.formatted("Annotate sources"), keys, macros);
    shop.assertAnnotated();
  }

  @Test
  void eclipsesConsoleFindsTheHotLine() throws Exception {
    SampleProject shop = SampleProject.in(box, "my shop & co");
    IdeFiles.generate(box, "eclipse", shop);
    Map<String, ?> variables =
        Map.of(
            "${project_classpath}", shop.compile(),
            "${java_type_name}", SampleProject.MAIN,
            "${project_loc}", shop.root());
    String attribute = "//*[@key='org.eclipse.ui.externaltools.ATTR_%s']/@value";
    List<String> keys = List.of("WORKING_DIRECTORY", "LOCATION", "TOOL_ARGUMENTS");

    Path profile = shop.path("Hotline - Profile lines.launch");
    assertThat(IdeFiles.text(profile, attribute.formatted("LOCATION"))).endsWith("/java");
    Matcher link =
        firstLink(
            "(\\S+)\\.\\w+\\((\\w*\\.java:\\S*)\\)", launch(profile, attribute, keys, variables));
    assertThat(link.group(1)).isEqualTo(SampleProject.MAIN);
    assertThat(link.group(2)).isEqualTo("Shop.java:" + SampleProject.HOT_LINE);

    launch(shop.path("Hotline - Annotate sources.launch"), attribute, keys, variables);
    shop.assertAnnotated();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void vsCodesProblemMatcherFindsTheHotLine(boolean maven) throws Exception {
    BuildTools.install(box);
    SampleProject shop =
        maven ? SampleProject.withMaven(box) : SampleProject.in(box, "my shop & co");
    IdeFiles.generate(box, "vscode", shop);
    JsonNode tasks =
        new ObjectMapper().readTree(shop.path(".vscode/tasks.json").toFile()).get("tasks");

    JsonNode pattern = tasks.at("/0/problemMatcher/pattern");
    Result result = runTask(tasks.get(0), shop);
    // A launched source file has its compilation in the profile too, so its line may not be first.
    assertThat(
            result
                .err()
                .lines()
                .map(Pattern.compile(pattern.get("regexp").asText())::matcher)
                .filter(Matcher::find)
                .map(
                    m ->
                        m.group(pattern.get("file").asInt())
                            + ":"
                            + m.group(pattern.get("line").asInt())))
        .contains(shop.hotPlace());

    runTask(tasks.get(1), shop);
    shop.assertAnnotated();
  }

  private Result runTask(JsonNode task, SampleProject shop) throws Exception {
    Map<String, ?> variables =
        Map.of("${workspaceFolder}", shop.root(), "${file}", shop.path(SampleProject.SOURCE));
    assertThat(task.get("type").asText()).isEqualTo("process");
    List<String> command =
        Stream.concat(Stream.of(task.get("command")), task.get("args").valueStream())
            .map(word -> IdeFiles.expand(word.asText(), variables))
            .toList();
    return BuildTools.in(
        box, Path.of(IdeFiles.expand(task.at("/options/cwd").asText(), variables)), command);
  }

  /** The keys are those of the directory, the program, and its arguments as one line. */
  private Result launch(Path file, String path, List<String> keys, Map<String, ?> variables)
      throws Exception {
    String[] values = new String[keys.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = IdeFiles.expand(IdeFiles.text(file, path.formatted(keys.get(i))), variables);
    }
    List<String> arguments =
        WORD.matcher(values[2])
            .results()
            .map(w -> w.group(1) == null ? w.group() : w.group(1))
            .toList();
    return BuildTools.in(box, Path.of(values[0]), values[1], arguments);
  }

  private static Matcher firstLink(String pattern, Result result) {
    Matcher link = Pattern.compile(pattern).matcher(result.err());
    assertThat(link.find()).as("a link in:%n%s", result.err()).isTrue();
    return link;
  }
}
