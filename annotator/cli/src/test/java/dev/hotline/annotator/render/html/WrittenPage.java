package dev.hotline.annotator.render.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A page that {@code annotate --html} wrote, read as its script reads it. */
public record WrittenPage(String html, String err) {
  public static WrittenPage of(Workspace workspace, String... options) throws IOException {
    Outcome outcome =
        workspace.hotline(
            Stream.concat(Stream.of("annotate", "--html", "my report.html"), Stream.of(options))
                .toArray(String[]::new));
    assertThat(outcome.out()).isEmpty();
    return new WrittenPage(workspace.read("my report.html"), outcome.err());
  }

  public JsonNode part(String name) throws IOException {
    Matcher packed = Pattern.compile("id=\"part-" + name + "\">([^<]*)<").matcher(html);
    assertThat(packed.find()).as("the page has the part %s", name).isTrue();
    byte[] bytes = Base64.getDecoder().decode(packed.group(1));
    return new ObjectMapper().readTree(new GZIPInputStream(new ByteArrayInputStream(bytes)));
  }

  public List<String> paths() throws IOException {
    return part("index").get("files").findValuesAsText("path");
  }

  List<String> source(String path) throws IOException {
    return part("source-" + paths().indexOf(path)).valueStream().map(JsonNode::asText).toList();
  }

  /** Each box of the flame graph, as its names from the root and then its weight. */
  List<String> boxes() throws IOException {
    JsonNode flame = part("flame");
    List<String> boxes = new ArrayList<>();
    List<String> stack = new ArrayList<>();
    for (int box = 0; box < flame.get("depth").size(); box++) {
      stack.subList(flame.get("depth").get(box).asInt(), stack.size()).clear();
      JsonNode routine = flame.get("routines").get(flame.get("routine").get(box).asInt());
      stack.add(routine.get("name").asText());
      boxes.add(String.join(";", stack) + " " + flame.get("weight").get(box));
    }
    return boxes;
  }

  List<String> warnings() {
    return Pattern.compile("<li><strong>Warning:</strong> (.*)</li>")
        .matcher(html)
        .results()
        .map(match -> match.group(1).replace("&#39;", "'"))
        .toList();
  }
}
