package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.render.html.WrittenPage;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The instructions and the inlining in the HTML report, on recorded code. */
class HtmlCodeTest extends InWorkspace {
  private WrittenPage pageOf(String compiler, String kernel) throws IOException {
    project.write("Shapes.java", Files.readString(Shapes.SOURCE));
    SpecimenText.read(compiler, kernel).writeTo(project.path("profile.hotline"));
    return WrittenPage.of(project);
  }

  @ParameterizedTest
  @CsvSource({"17-c1, Exponentials", "25-c2, InlinedCalls"})
  void aLinesShareOfSomeCodeIsOnItsOwnInstructions(String compiler, String kernel)
      throws IOException {
    JsonNode code = pageOf(compiler, kernel).part("code");

    assertThat(code.get("pieces")).isNotEmpty();
    for (JsonNode piece : code.get("pieces")) {
      Map<String, Long> byLine = new HashMap<>();
      for (JsonNode instruction : piece.get("regions").findParents("address")) {
        JsonNode path = code.get("paths").get(instruction.get("path").asInt());
        JsonNode place = path.path(path.size() - 1);
        String key = place.path("file") + ":" + place.path("line");
        byLine.merge(key, instruction.get("self").asLong(), Long::sum);
      }
      byLine.values().removeIf(self -> self == 0);
      Map<String, Long> shares = new HashMap<>();
      piece.get("shares").forEachEntry((key, own) -> shares.put(key, own.get("self").asLong()));

      assertThat(shares).isNotEmpty().isEqualTo(byLine);
    }
  }

  @ParameterizedTest
  @CsvSource({"17-c2, Branches", "25-c2, Multiplies"})
  void aSampleThatIsDealtOutKeepsItsTime(String compiler, String kernel) throws IOException {
    WrittenPage page = pageOf(compiler, kernel);

    assertThat(page.part("stacks").get("grain").asInt()).isEqualTo(1);
    assertThat(page.selvesFrom(0)).isEqualTo(jsonReport().selves());
  }

  @Test
  void instructionsAndALinesSharesHaveTheTimesOfTheirSamples() throws IOException {
    long later = 2_000_000_000L;
    SpecimenText.read("25-c2", "InlinedCalls")
        .writeTo(project.path("profile.hotline"), List.of(0L, later / 2, later));
    WrittenPage page = WrittenPage.of(project, "--raw");
    List<JsonNode> figures = page.part("code").findParents("self");

    assertThat(figures).anyMatch(it -> it.has("addresses")).anyMatch(it -> it.has("address"));
    for (JsonNode figure : figures) {
      assertThat(page.weightFrom(0, figure))
          .isEqualTo(figure.get("self").asLong())
          .isEqualTo(3 * page.weightFrom(later, figure));
    }
  }

  @ParameterizedTest
  @CsvSource({"17-c2, InlinedCalls", "25-c2, InlinedCalls"})
  void anInlinedCallIsOnTheLineThatMakesIt(String compiler, String kernel) throws IOException {
    WrittenPage page = pageOf(compiler, kernel);
    int file =
        page.paths().stream().map(path -> path.endsWith("Shapes.java")).toList().indexOf(true);
    JsonNode source = page.part("source-" + file);
    JsonNode lines = page.part("inlining").get("lines");

    assertThat(lines.findValuesAsText("outcome")).contains("inlined");
    lines.forEachEntry(
        (key, line) -> {
          if (key.startsWith(file + ":")) {
            String text = source.get(Integer.parseInt(key.split(":")[1]) - 1).asText();
            line.findValuesAsText("callee")
                .forEach(callee -> assertThat(text).contains(callee.replaceAll(".*\\.", "")));
          }
        });
  }
}
