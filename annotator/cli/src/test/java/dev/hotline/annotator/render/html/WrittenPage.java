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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** The weight of each stack, as its places from the root. */
  Map<String, Long> stacks() throws IOException {
    JsonNode stacks = part("stacks");
    List<String> names = new ArrayList<>();
    List<String> path = new ArrayList<>();
    for (int node = 0; node < stacks.at("/nodes/place").size(); node++) {
      path.subList(path.size() - stacks.at("/nodes/rise/" + node).asInt(), path.size()).clear();
      int place = stacks.at("/nodes/place/" + node).asInt();
      int line = stacks.at("/places/line/" + place).asInt();
      path.add(routineAt(place, stacks).get("name").asText() + (line == 0 ? "" : ":" + line));
      names.add(String.join(";", path.subList(1, path.size())));
    }
    Map<String, Long> weights = new HashMap<>();
    int node = 0;
    for (int cell = 0; cell < stacks.at("/cells/gap").size(); cell++) {
      node += stacks.at("/cells/gap/" + cell).asInt();
      weights.merge(names.get(node), stacks.at("/cells/weight/" + cell).asLong(), Long::sum);
    }
    return weights;
  }

  private static JsonNode routineAt(int place, JsonNode stacks) {
    return stacks.at("/routines/" + stacks.at("/places/routine/" + place));
  }

  /** The self of each line and each other row, in the buckets that begin at some time or later. */
  public Map<String, Long> selvesFrom(long nanos) throws IOException {
    JsonNode stacks = part("stacks");
    JsonNode timeline = part("index").get("timeline");
    List<String> paths = paths();
    Map<String, Long> selves = new HashMap<>();
    for (int cell = 0; cell < stacks.at("/cells/gap").size(); cell++) {
      long bucket = stacks.at("/cells/step/" + cell).asLong() * stacks.get("grain").asLong();
      if (timeline.get("start").asLong() + bucket * timeline.get("step").asLong() >= nanos) {
        JsonNode charge = stacks.at("/cells/charge/" + cell);
        int row = stacks.at("/charges/row/" + charge).asInt();
        int place = stacks.at("/charges/self/" + charge).asInt();
        String name =
            row >= 0
                ? stacks.at("/words/" + row).asText()
                : paths.get(routineAt(place, stacks).get("file").asInt())
                    + ":"
                    + stacks.at("/places/line/" + place);
        selves.merge(name, stacks.at("/cells/weight/" + cell).asLong(), Long::sum);
      }
    }
    return selves;
  }

  /** The part of a figure's times that is in the buckets which begin at some time or later. */
  public long weightFrom(long nanos, JsonNode figure) throws IOException {
    JsonNode timeline = part("index").get("timeline");
    JsonNode times = figure.path("times");
    long sum = 0;
    long start = timeline.get("start").asLong();
    for (int i = 0; i < times.size(); i += 2) {
      start += times.get(i).asLong() * timeline.get("step").asLong();
      sum += start >= nanos ? times.get(i + 1).asLong() : 0;
    }
    return sum;
  }

  List<String> warnings() {
    return Pattern.compile("<p class=\"whole\">(.*?)</p>")
        .matcher(html)
        .results()
        .map(match -> match.group(1).replace("&#39;", "'"))
        .toList();
  }
}
