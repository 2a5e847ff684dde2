package dev.hotline.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Counts how often {@code diff} flags unchanged work, and how often it finds a doubled line. */
final class DiffBenchmark {
  static final String USAGE = "diff [--jdk HOME]...";

  private static final int TRIALS = 20;
  private static final String REPEATS = "3";
  private static final String PROGRAM = "FiveLines";

  private final Path root;
  private final PrintStream out;
  private final PrintStream progress;
  private final String launcher;

  DiffBenchmark(Path root, PrintStream out, PrintStream progress) {
    this.root = root.toAbsolutePath();
    this.out = out;
    this.progress = progress;
    this.launcher = this.root.resolve("hotline").toString();
  }

  void run(List<Jdk> jdks) throws IOException, InterruptedException {
    String marked = PROGRAM + ".java:" + markedLine();
    for (Jdk jdk : jdks) {
      int falseAlarms = 0;
      int found = 0;
      int blamedOthers = 0;
      double shares = 0;
      for (int trial = 1; trial <= TRIALS; trial++) {
        // No trial shares a run with another.
        try (Scratch scratch = new Scratch()) {
          record(jdk, "before", 1, scratch);
          record(jdk, "same", 1, scratch);
          record(jdk, "doubled", 2, scratch);
          List<String> same = flagged(diff("same", scratch));
          JsonNode diff = diff("doubled", scratch);
          List<String> doubled = flagged(diff);
          progress.printf(
              "benchmark: trial %d on JDK %s: identical %s, doubled %s%n",
              trial, jdk.version(), same, doubled);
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
      out.println(table);
    }
  }

  private int markedLine() throws IOException {
    Path source = root.resolve("benchmarks/workloads/kernels/" + PROGRAM + ".java");
    List<String> lines = Files.readAllLines(source);
    for (int index = 0; index < lines.size(); index++) {
      if (lines.get(index).endsWith("// marked")) {
        return index + 1;
      }
    }
    throw new IOException(source + " has no marked line");
  }

  private void record(Jdk jdk, String profile, int times, Scratch scratch)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(launcher, "run", "--repeat", REPEATS, "--format", "none", "-o", profile, "--"));
    String classes = root.resolve("benchmarks/target/classes").toString();
    command.addAll(jdk.command(List.of(), List.of("-cp", classes, PROGRAM, "" + times)));
    scratch.run(command);
  }

  /** Warnings follow the JSON, and the parser stops before them. */
  private JsonNode diff(String after, Scratch scratch) throws IOException, InterruptedException {
    return new ObjectMapper()
        .readTree(scratch.run(List.of(launcher, "diff", "--format", "json", "before", after)));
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
