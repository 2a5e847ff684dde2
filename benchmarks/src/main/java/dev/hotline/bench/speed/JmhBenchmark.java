package dev.hotline.bench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Estimate;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.cli.ParseException;

/** Measures how far {@code -prof hotline} moves JMH's scores, in interleaved pairs of forks. */
public final class JmhBenchmark implements Benchmark {
  public static final String USAGE = "[--pairs N] [--interval TIME]";

  private static final String OPTIONS =
      "-bm avgt -f 1 -wi 2 -w 1s -i 4 -r 1s -foe true -rf json -rff scores";

  private final Harness harness;
  private final List<Jdk> jdks;
  private final int pairs;
  private final String profiler;

  public JmhBenchmark(Harness harness, List<String> arguments) throws ParseException {
    BenchmarkFlags flags = new BenchmarkFlags(arguments, "jdk", "pairs", "interval");
    this.harness = harness;
    this.jdks = flags.jdks();
    this.pairs = Math.max(2, flags.whole("pairs").orElse(5));
    this.profiler =
        flags.text("interval").map(time -> "hotline:interval=" + time).orElse("hotline");
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Path target = harness.build("jmh", "compile");
    try (WorkDirectory work = new WorkDirectory()) {
      String printed = work.run(harness.hotline().command("jmh-path"));
      String classPath =
          String.join(
              ":",
              target.resolve("classes").toString(),
              Files.readString(target.resolve("jars.txt")),
              printed.substring(printed.lastIndexOf('\n') + 1));
      HotlineCli.awaitClassArchive();
      for (Jdk jdk : jdks) {
        measure(jdk.command(List.of("-cp", classPath), List.of("org.openjdk.jmh.Main")), jdk, work);
      }
    }
  }

  private void measure(List<String> jmh, Jdk jdk, WorkDirectory work)
      throws IOException, InterruptedException {
    Map<String, List<Double>> ratios = new TreeMap<>();
    for (int pair = 1; pair <= pairs; pair++) {
      boolean profiledFirst = pair % 2 == 0;
      Map<String, Double> first = scores(jmh, profiledFirst, work);
      Map<String, Double> second = scores(jmh, !profiledFirst, work);
      first.forEach(
          (name, score) -> {
            double ratio = score / second.getOrDefault(name, Double.NaN);
            ratios
                .computeIfAbsent(name, it -> new ArrayList<>())
                .add(profiledFirst ? ratio : 1 / ratio);
          });
      harness.progress("pair %d on JDK %s: %s".formatted(pair, jdk.version(), ratios));
    }
    MarkdownTable table =
        new MarkdownTable(
            "JMH, JDK " + jdk.version(), List.of("Time with the profiler, to without"));
    ratios.forEach((name, each) -> table.row(name, List.of(Estimate.ratio(each).text("%.3f"))));
    harness.out().println(table);
  }

  private Map<String, Double> scores(List<String> jmh, boolean profiled, WorkDirectory work)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(jmh);
    command.addAll(List.of((OPTIONS + (profiled ? " -prof " + profiler : "")).split(" ", -1)));
    command.addAll(List.of("-jvmArgs", String.join(" ", Harness.FIXED_HEAP)));
    String printed = work.run(command);
    if (profiled && !printed.contains("Scores.java:")) {
      throw new IOException("the profiler found no line:\n" + printed);
    }
    Map<String, Double> scores = new TreeMap<>();
    for (JsonNode result : new ObjectMapper().readTree(work.file("scores").toFile())) {
      scores.put(
          result.required("benchmark").asText(), result.at("/primaryMetric/score").asDouble());
    }
    return scores;
  }
}
