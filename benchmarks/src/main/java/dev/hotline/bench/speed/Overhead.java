package dev.hotline.bench.speed;

import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.JavaCommands;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.ResourceUsage;
import dev.hotline.bench.harness.SideBySide;
import dev.hotline.workloads.EmptyProgram;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What recording costs the program: in a fixed amount of work, and at start-up. */
final class Overhead {
  private static final List<String> NO_PROFILER = List.of();
  private static final String EMPTY = EmptyProgram.class.getName();

  private final JavaCommands jvms;
  private final double seconds;
  private final Harness harness;
  private final Map<String, Integer> rounds = new HashMap<>();

  Overhead(JavaCommands jvms, double seconds, Harness harness) {
    this.jvms = jvms;
    this.seconds = seconds;
    this.harness = harness;
  }

  String ofHotline(int pairs) throws IOException, InterruptedException {
    return table(
        pairs,
        new Row(
            "at 1 ms: Hotline / async-profiler",
            jvms.hotline(1),
            jvms.asyncProfiler(1),
            "at most 1.03"),
        new Row("at 10 ms: Hotline / no profiler", jvms.hotline(10), NO_PROFILER, "at most 1.02"));
  }

  /** Each at the rates that Hotline has by default. */
  String ofEvents(int pairs) throws IOException, InterruptedException {
    List<String> three = jvms.hotline("event=cpu+alloc+lock");
    return table(
        pairs,
        new Row(
            "`cpu,alloc,lock`: Hotline / async-profiler",
            three,
            jvms.asyncProfiler(1000, "alloc=512k,lock=1ms,file=profile.jfr"),
            "at most 1.03"),
        new Row("Hotline: `cpu,alloc,lock` / `cpu`", three, jvms.hotline(1), ""));
  }

  String ofPeers(int pairs) throws IOException, InterruptedException {
    return table(
        pairs,
        new Row("at 1 ms: Hotline / JFR", jvms.hotline(1), jvms.flightRecorder(1), ""),
        new Row("at 10 ms: async-profiler / no profiler", jvms.asyncProfiler(10), NO_PROFILER, ""));
  }

  /** One after the other with every CPU free, since a user waits by the clock. */
  String atStartUp(int pairs) throws IOException, InterruptedException {
    MarkdownTable table =
        new MarkdownTable(
            "An empty program, " + pairs + " pairs",
            List.of("CPU ms", "CPU ms more", "Wall ms", "Wall ms more", "Target"));
    List<String> hotline = jvms.hotline(1);
    for (Row row :
        List.of(
            new Row("Hotline / async-profiler", hotline, jvms.asyncProfiler(1), "at most +150"),
            new Row("Hotline / JFR", hotline, jvms.flightRecorder(1), ""),
            new Row("Hotline / no profiler", hotline, NO_PROFILER, ""))) {
      Pairs costs =
          Pairs.alternating(
              pairs, jvms.command(row.subject, EMPTY), jvms.command(row.baseline, EMPTY));
      table.row(
          row.label,
          List.of(
              costs.means("%.0f", cost -> 1000 * cost.cpuSeconds()),
              costs.difference(cost -> 1000 * cost.cpuSeconds()).text("%+.0f"),
              costs.means("%.0f", cost -> 1000 * cost.wallSeconds()),
              costs.difference(cost -> 1000 * cost.wallSeconds()).text("%+.0f"),
              row.target));
    }
    return table.toString();
  }

  private String table(int pairs, Row... rows) throws IOException, InterruptedException {
    MarkdownTable table =
        new MarkdownTable("Overhead, " + pairs + " pairs", List.of("CPU s", "CPU ratio", "Target"));
    for (String workload : List.of("Raster", "Compile")) {
      if (!rounds.containsKey(workload)) {
        rounds.put(workload, jvms.rounds(steady(NO_PROFILER, workload), workload, seconds));
      }
      for (Row row : rows) {
        Pairs costs = measure(pairs, row, workload);
        String label =
            String.format("`%s %d` %s", workload, rounds.get(workload), row.label)
                + (row.setsStartUpAside() ? ", start-up aside" : "");
        String ratio = costs.ratio(ResourceUsage::cpuSeconds).text("%.3f");
        harness.progress("%s: %s".formatted(label, ratio));
        table.row(
            label, List.of(costs.means("%.2f", ResourceUsage::cpuSeconds), ratio, row.target));
      }
    }
    return table.toString();
  }

  private Pairs measure(int pairs, Row row, String workload)
      throws IOException, InterruptedException {
    Pairs costs = new Pairs();
    for (int pair = 0; pair < pairs; pair++) {
      int ours = pair % 2;
      List<String> first = steady(ours == 0 ? row.subject : row.baseline, workload);
      List<String> second = steady(ours == 0 ? row.baseline : row.subject, workload);
      List<ResourceUsage> both = run(first, second, workload, "" + rounds.get(workload));
      if (row.setsStartUpAside()) {
        List<ResourceUsage> empty = run(first, second, EMPTY);
        both = List.of(both.get(0).without(empty.get(0)), both.get(1).without(empty.get(1)));
      }
      costs.add(both.get(ours), both.get(1 - ours));
    }
    return costs;
  }

  private List<ResourceUsage> run(List<String> first, List<String> second, String... program)
      throws IOException, InterruptedException {
    return SideBySide.run(jvms.command(first, program), jvms.command(second, program));
  }

  private static List<String> steady(List<String> profiler, String workload) {
    List<String> flags = new ArrayList<>(profiler);
    flags.addAll(Harness.FIXED_HEAP);
    // Confined to one CPU, the JVM would pick another collector and other threads.
    flags.add("-XX:ActiveProcessorCount=2");
    if (workload.equals("Raster")) {
      // Or the order in which its few hot methods happen to be compiled moves its time by a tenth.
      flags.add("-Xbatch");
    }
    return flags;
  }

  /** Two sets of profiler flags to compare. */
  private record Row(String label, List<String> subject, List<String> baseline, String target) {

    /** Against no profiler, the question is what a program that runs for long would pay. */
    boolean setsStartUpAside() {
      return baseline.isEmpty();
    }
  }
}
