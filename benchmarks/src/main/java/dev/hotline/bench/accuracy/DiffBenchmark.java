package dev.hotline.bench.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.ParseException;

/** Counts how often {@code diff} flags unchanged work, and how often it finds a doubled line. */
public final class DiffBenchmark implements Benchmark {
  private static final int TRIALS = 20;
  private static final String REPEATS = "3";
  private static final String PROGRAM = "FiveLines";

  private final Harness harness;
  private final List<Jdk> jdks;

  public DiffBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    this.jdks = new BenchmarkFlags(arguments, "jdk").jdks();
  }

  @Override
  public void run() throws IOException, InterruptedException {
    String marked = PROGRAM + ".java:" + markedLine();
    for (Jdk jdk : jdks) {
      int falseAlarms = 0;
      int found = 0;
      int blamedOthers = 0;
      double shares = 0;
      for (int trial = 1; trial <= TRIALS; trial++) {
        // No trial shares a run with another.
        try (WorkDirectory work = new WorkDirectory()) {
          record(jdk, "before", 1, work);
          record(jdk, "same", 1, work);
          record(jdk, "doubled", 2, work);
          List<String> same = flagged(diff("same", work));
          JsonNode diff = diff("doubled", work);
          List<String> doubled = flagged(diff);
          harness.progress(
              "trial %d on JDK %s: identical %s, doubled %s"
                  .formatted(trial, jdk.version(), same, doubled));
          falseAlarms += same.isEmpty() ? 0 : 1;
          found += doubled.remove(marked) ? 1 : 0;
          blamedOthers += doubled.isEmpty() ? 0 : 1;
          shares += shareOf(marked, diff);
        }
      }
      MarkdownTable table =
          new MarkdownTable("`diff`, JDK " + jdk.version(), List.of("Diffs of " + TRIALS));
      table.row("Identical work: any line is flagged", List.of("" + falseAlarms));
      String line = String.format(Locale.ROOT, "A line of %.0f%% doubled", 100 * shares / TRIALS);
      table.row(line + ": it is flagged", List.of("" + found));
      table.row(line + ": another is flagged", List.of("" + blamedOthers));
      harness.out().println(table);
    }
  }

  private int markedLine() throws IOException {
    Path source = harness.workload("kernels/" + PROGRAM + ".java");
    List<String> lines = Files.readAllLines(source);
    for (int index = 0; index < lines.size(); index++) {
      if (lines.get(index).endsWith("// marked")) {
        return index + 1;
      }
    }
    throw new IOException(source + " has no marked line");
  }

  private void record(Jdk jdk, String profile, int times, WorkDirectory work)
      throws IOException, InterruptedException {
    List<String> command =
        harness
            .hotline()
            .command("run", "--repeat", REPEATS, "--format", "none", "-o", profile, "--");

    command.addAll(
        jdk.command(List.of(), List.of("-cp", harness.classPath(), PROGRAM, "" + times)));
    work.run(command);
  }

  /** Warnings follow the JSON, and the parser stops before them. */
  private JsonNode diff(String after, WorkDirectory work) throws IOException, InterruptedException {
    return new ObjectMapper()
        .readTree(work.run(harness.hotline().command("diff", "--format", "json", "before", after)));
  }

  private static List<String> flagged(JsonNode diff) {
    List<String> names = new ArrayList<>();
    for (JsonNode line : diff.required("lines")) {
      if (line.required("significant").asBoolean()) {
        names.add(nameOf(line));
      }
    }
    return names;
  }

  private static double shareOf(String name, JsonNode diff) {
    return diff.required("lines")
            .valueStream()
            .filter(line -> nameOf(line).equals(name))
            .mapToDouble(line -> line.required("before").asDouble())
            .sum()
        / diff.required("total").required("before").asDouble();
  }

  private static String nameOf(JsonNode line) {
    return line.required("file").asText() + ":" + line.required("line").asInt();
  }
}
