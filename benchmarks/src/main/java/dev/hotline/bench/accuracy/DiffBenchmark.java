package dev.hotline.bench.accuracy;

import static java.util.stream.Collectors.joining;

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
import java.util.function.Predicate;
import org.apache.commons.cli.ParseException;

/** Counts how often a gate fails unchanged work, and how often it finds a line that adds 20%. */
public final class DiffBenchmark implements Benchmark {
  public static final String USAGE = "[--trials N] [--case TEXT]";

  private static final String PROGRAM = "FiveLines";
  private static final List<String> GATE = List.of("--format", "json", "--fail-above", "10%");
  private static final int GATE_FAILED = 3;

  /** Takes the program's arguments on each side. */
  private record Case(String title, boolean inTurns, String before, String after) {}

  private static final List<Case> CASES =
      List.of(
          new Case("`compare`: unchanged", true, "200 200", "200 200"),
          new Case("`compare`: a line of 20% is doubled", true, "200 200", "400 200"),
          new Case("`compare`: a line of 80% grows by a quarter", true, "800 50", "1000 50"),
          new Case("`diff`: unchanged", false, "200 200", "200 200"),
          new Case("`diff`: a line of 20% is doubled", false, "200 200", "400 200"),
          new Case("`diff`: a line of 80% grows by a quarter", false, "800 50", "1000 50"),
          new Case(
              "`diff`, fixed time: a line of 20% is doubled", false, "200 200 800", "400 200 800"),
          new Case(
              "`diff`, fixed time: a line of 50% gets 5 times as fast",
              false, "800 200 800", "160 200 800"));

  private record Trial(boolean failed, boolean whole, boolean marked, boolean another) {}

  private final Harness harness;
  private final List<Jdk> jdks;
  private final int trials;
  private final List<Case> cases;

  public DiffBenchmark(Harness harness, List<String> arguments) throws ParseException {
    BenchmarkFlags flags = new BenchmarkFlags(arguments, "jdk", "trials", "case");
    this.harness = harness;
    this.jdks = flags.jdks();
    this.trials = flags.whole("trials").orElse(20);
    String word = flags.text("case").orElse("");
    this.cases = CASES.stream().filter(it -> it.title().contains(word)).toList();
    if (cases.isEmpty()) {
      throw new ParseException("--case takes a part of a row's title, such as unchanged");
    }
  }

  @Override
  public void run() throws IOException, InterruptedException {
    for (Jdk jdk : jdks) {
      MarkdownTable table =
          new MarkdownTable(
              "Of " + trials + " trials on JDK " + jdk.version(),
              List.of("The gate fails", "The whole is flagged", "That line", "Another line"));
      for (Case each : cases) {
        List<Trial> all = new ArrayList<>();
        while (all.size() < trials) {
          all.add(trial(each, jdk));
          harness.progress(each.title() + ": " + all.get(all.size() - 1));
        }
        List<Predicate<Trial>> columns =
            List.of(Trial::failed, Trial::whole, Trial::marked, Trial::another);
        table.row(
            each.title(),
            columns.stream().map(it -> "" + all.stream().filter(it).count()).toList());
      }
      harness.out().println(table);
    }
  }

  /** No trial shares a run with another. */
  private Trial trial(Case each, Jdk jdk) throws IOException, InterruptedException {
    try (WorkDirectory work = new WorkDirectory()) {
      List<String> command = harness.hotline().command(each.inTurns() ? "compare" : "diff");
      command.addAll(GATE);
      for (String arguments : List.of(each.before(), each.after())) {
        List<String> words = new ArrayList<>(List.of("-cp", harness.classPath(), PROGRAM));
        words.addAll(List.of(arguments.split(" ")));
        List<String> java = jdk.command(List.of(), words);
        command.add(each.inTurns() ? quoted(java) : record(java, "side" + command.size(), work));
      }
      int exit = work.start(command, "diff.log").waitFor();
      String printed = Files.readString(work.file("diff.log"));
      if (exit != 0 && exit != GATE_FAILED) {
        throw new IOException(String.join(" ", command) + " exited with " + exit + ":\n" + printed);
      }
      // Warnings follow the JSON, and the parser stops before them.
      JsonNode diff = new ObjectMapper().readTree(printed.substring(printed.indexOf("\n{") + 1));
      List<Integer> flagged =
          diff.required("own")
              .valueStream()
              .filter(line -> line.required("significant").asBoolean())
              .map(line -> line.required("line").asInt())
              .toList();
      int marked = markedLine();
      return new Trial(
          exit == GATE_FAILED,
          diff.required("program").required("significant").asBoolean(),
          flagged.contains(marked),
          flagged.stream().anyMatch(line -> line != marked));
    }
  }

  private static String quoted(List<String> words) {
    return words.stream().map(it -> "'" + it.replace("'", "'\\''") + "'").collect(joining(" "));
  }

  private String record(List<String> java, String profile, WorkDirectory work)
      throws IOException, InterruptedException {
    List<String> command =
        harness.hotline().command("run", "--repeat", "3", "--format", "none", "-o", profile, "--");
    command.addAll(java);
    work.run(command);
    return profile;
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
}
