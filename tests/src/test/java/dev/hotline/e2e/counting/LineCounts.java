package dev.hotline.e2e.counting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.e2e.harness.ParsedReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Executions by line number, as a report gives them and as a program's comments do. */
final class LineCounts {
  private static final Pattern RUNS = Pattern.compile("// runs (\\d+)$");

  private LineCounts() {}

  static Map<Integer, Long> reported(ParsedReport report, String file) {
    Map<Integer, Long> counts = new TreeMap<>();
    for (JsonNode row : report.rows("lines")) {
      if (row.get("file").asText().endsWith(file) && row.has("executions")) {
        counts.put(row.get("line").asInt(), row.get("executions").asLong());
      }
    }
    return counts;
  }

  static Map<Integer, Long> expectedIn(Path source) throws IOException {
    Map<Integer, Long> expected = new TreeMap<>();
    List<String> lines = Files.readAllLines(source);
    for (int i = 0; i < lines.size(); i++) {
      Matcher runs = RUNS.matcher(lines.get(i));
      if (runs.find()) {
        expected.put(i + 1, Long.parseLong(runs.group(1)));
      }
    }
    assertThat(expected).isNotEmpty();
    return expected;
  }
}
