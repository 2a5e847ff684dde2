package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much of the CPU time the samples explain, and whether equal work gets equal samples. */
final class CoverageBenchmark {
  static final String USAGE = "coverage [--jdk HOME]...";

  private static final List<String> ENGINES = List.of("cpu-clock", "ctimer");
  private static final List<String> MODES =
      List.of(
          "threads 3000",
          "periodic 1000",
          "hook 3000",
          "virtual 3000",
          "hidden 3000",
          "kernel 3000");
  private static final Pattern COVERAGE = Pattern.compile("\"coverage\" : ([0-9.]+)");

  private final String classes;
  private final Hotline hotline;
  private final PrintStream out;
  private final PrintStream progress;

  CoverageBenchmark(Path root, PrintStream out, PrintStream progress) {
    this.classes = Suite.classPath(root);
    this.hotline = new Hotline(root);
    this.out = out;
    this.progress = progress;
  }

  void run(List<Jdk> jdks) throws IOException, InterruptedException {
    for (Jdk jdk : jdks) {
      MarkdownTable table =
          new MarkdownTable(
              "Samples of two equal halves, and coverage, JDK " + jdk.version(),
              List.of("`cpu-clock`", "`ctimer`", "async-profiler", "JFR"));
      for (String mode : MODES) {
        if (!mode.startsWith("virtual") || !jdk.version().matches("(1.|20)\\b.*")) {
          table.row("`Unseen " + mode + "`", row(jdk, "Unseen " + mode, true));
        }
      }
      for (String workload : List.of("Raster 8", "Compile 3")) {
        table.row("`" + workload + "`", row(jdk, workload, false));
      }
      out.println(table);
    }
  }

  private List<String> row(Jdk jdk, String words, boolean hasHalves)
      throws IOException, InterruptedException {
    progress.printf("benchmark: %s on JDK %s%n", words, jdk.version());
    List<String> program = new ArrayList<>(List.of("-cp", classes));
    program.addAll(List.of(words.split(" ")));
    List<String> cells = new ArrayList<>();
    try (Scratch scratch = new Scratch()) {
      for (String engine : ENGINES) {
        List<String> run = hotline.command("run", "--engine", engine, "--");
        run.addAll(jdk.command(List.of(), program));
        scratch.run(run);
        Matcher coverage =
            COVERAGE.matcher(scratch.run(hotline.command("report", "--raw", "--format", "json")));
        double share = coverage.find() ? Double.parseDouble(coverage.group(1)) : 0;
        cells.add(
            (hasHalves ? halves(hotline.attributed(scratch)) + ", " : "")
                + MarkdownTable.figure("%.1f%%", 100 * share));
      }
      for (Profiler peer : List.of(new AsyncProfiler(), new FlightRecorder())) {
        cells.add(
            hasHalves
                ? halves(
                    Files.readAllLines(
                        peer.profile(jdk, program, scratch).values().iterator().next()))
                : "");
      }
    }
    return cells;
  }

  private static String halves(List<String> stacks) {
    long first = samplesWith(stacks, "Unseen.first");
    long second = samplesWith(stacks, "Unseen.second");
    return samplesWith(stacks, "[in step") > first + second ? "withheld" : first + " : " + second;
  }

  private static long samplesWith(List<String> stacks, String frame) {
    return stacks.stream()
        .filter(stack -> stack.contains(frame))
        .mapToLong(stack -> Long.parseLong(stack.substring(stack.lastIndexOf(' ') + 1)))
        .sum();
  }
}
