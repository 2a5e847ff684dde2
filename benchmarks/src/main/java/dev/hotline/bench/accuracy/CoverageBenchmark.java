package dev.hotline.bench.accuracy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.AsyncProfiler;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.FlightRecorder;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.Profiler;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.ParseException;

/** How much of the CPU time the samples explain, and whether equal work gets equal samples. */
public final class CoverageBenchmark implements Benchmark {
  private static final List<String> ENGINES = List.of("cpu-clock", "ctimer");
  private static final List<String> MODES =
      List.of(
          "threads 3000",
          "periodic 1000",
          "hook 3000",
          "virtual 3000",
          "hidden 3000",
          "kernel 3000");

  private final HotlineCli hotline;
  private final Harness harness;
  private final List<Jdk> jdks;

  public CoverageBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    this.jdks = new BenchmarkFlags(arguments, "jdk").jdks();
    this.hotline = harness.hotline();
  }

  @Override
  public void run() throws IOException, InterruptedException {
    for (Jdk jdk : jdks) {
      MarkdownTable table =
          new MarkdownTable(
              "Samples of two equal halves, and coverage, JDK " + jdk.version(),
              List.of("`cpu-clock`", "`ctimer`", "async-profiler", "JFR"));
      for (String mode : MODES) {
        if (!mode.startsWith("virtual") || jdk.feature() >= 21) {
          table.row("`Unseen " + mode + "`", row(jdk, "Unseen " + mode, true));
        }
      }
      for (String workload : List.of("Raster 8", "Compile 3")) {
        table.row("`" + workload + "`", row(jdk, workload, false));
      }
      harness.out().println(table);
    }
  }

  private List<String> row(Jdk jdk, String words, boolean hasHalves)
      throws IOException, InterruptedException {
    harness.progress("%s on JDK %s".formatted(words, jdk.version()));
    List<String> program = new ArrayList<>(List.of("-cp", harness.classPath()));
    program.addAll(List.of(words.split(" ")));
    List<String> cells = new ArrayList<>();
    try (WorkDirectory work = new WorkDirectory()) {
      for (String engine : ENGINES) {
        List<String> run = hotline.command("run", "--engine", engine, "--");
        run.addAll(jdk.command(List.of(), program));
        work.run(run);
        String report = work.run(hotline.command("report", "--raw", "--format", "json"));
        double share = new ObjectMapper().readTree(report).required("coverage").asDouble();
        cells.add(
            (hasHalves ? halves(hotline.attributed(work)) + ", " : "")
                + MarkdownTable.figure("%.1f%%", 100 * share));
      }
      for (Profiler peer : List.of(new AsyncProfiler(), new FlightRecorder())) {
        cells.add(
            hasHalves
                ? halves(
                    Files.readAllLines(peer.profile(jdk, program, work).values().iterator().next()))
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
