package dev.hotline.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The output of {@code report --format json}. Methods are named as {@code pkg.Class.name}. */
public record ParsedReport(JsonNode json) {
  private static final ObjectMapper PARSER = new ObjectMapper();

  // Chance alone goes past four standard errors once in 16,000 times.
  private static final double STANDARD_ERRORS = 4;
  private static final long FEWEST_SAMPLES = 100;

  public static ParsedReport parse(String text) throws IOException {
    ParsedReport report = new ParsedReport(PARSER.readTree(text));
    assertThat(
            Stream.concat(report.rows("lines").stream(), report.rows("other").stream())
                .mapToLong(row -> row.required("self").asLong())
                .sum())
        .as("the sum of all rows")
        .isEqualTo(report.json.required("weight").asLong());
    return report;
  }

  /**
   * Checks that {@code part} of {@code samples} is a share that chance can make of the true one.
   */
  public static void assertShare(long part, long samples, double expected) {
    assertShare((double) part / samples, samples, 1, expected);
  }

  /** Takes how many times the variance is that of as many samples of one weight. */
  private static void assertShare(double share, long samples, int spread, double expected) {
    assertThat(samples).as("samples").isGreaterThanOrEqualTo(FEWEST_SAMPLES);
    double tolerance = STANDARD_ERRORS * Math.sqrt(spread * expected * (1 - expected) / samples);
    assertThat(share).as("the share in %d samples", samples).isCloseTo(expected, within(tolerance));
  }

  public String engine() {
    return json.required("engine").asText();
  }

  public long samples() {
    return json.required("samples").asLong();
  }

  public List<String> warnings() {
    return rows("warnings").stream().map(JsonNode::asText).toList();
  }

  /** The share of samples whose line is {@code exact}, {@code inferred} or the {@code jvm}'s. */
  public double placed(String how) {
    return json.required("placement").required(how).asDouble();
  }

  public long lost() {
    return json.required("lost").asLong();
  }

  /** Checks that {@code Split}'s two methods have their shares. */
  public ParsedReport splitsThreeToOne() {
    long three = self("Split.three");
    long both = three + self("Split.one");
    long weight = json.required("weight").asLong();
    // The Flight Recorder weighs a sample by the time since the last. On a busy machine that varies
    // about as much as the wait for a random event, which doubles the variance.
    assertShare(
        (double) three / both, both * samples() / weight, weight == samples() ? 1 : 2, 0.75);
    return this;
  }

  public List<JsonNode> rows(String key) {
    return json.required(key).valueStream().toList();
  }

  /** The row of {@code own} for a line of a program that has one file. */
  public JsonNode own(int line) {
    return rows("own").stream()
        .filter(row -> row.required("line").asInt() == line)
        .findFirst()
        .orElseThrow(() -> new AssertionError("no own line " + line + " in " + rows("own")));
  }

  /** The one recording that the profile has to hold. */
  public JsonNode recording() {
    assertThat(rows("recordings")).hasSize(1);
    return rows("recordings").get(0);
  }

  public long self(String method) {
    return sum(method, "self");
  }

  public long total(String method) {
    return sum(method, "total");
  }

  /** Checks that each recording was closed in order, and that no byte of the file is left out. */
  public ParsedReport whole() {
    assertThat(rows("recordings")).isNotEmpty().allMatch(row -> row.required("ended").asBoolean());
    assertThat(warnings()).noneMatch(warning -> warning.matches(".*(cut short|stopped early).*"));
    return this;
  }

  private long sum(String method, String key) {
    return rows("methods").stream()
        .filter(row -> row.required("method").asText().equals(method))
        .mapToLong(row -> row.required(key).asLong())
        .sum();
  }
}
