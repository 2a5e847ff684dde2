package dev.hotline.bench.speed;

import static dev.hotline.bench.harness.MarkdownTable.figure;

import dev.hotline.bench.harness.JavaCommands;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.ResourceUsage;
import dev.hotline.bench.harness.TimedProcess;
import java.io.IOException;
import java.util.List;

/** The agent's memory, beside that of async-profiler when it too records machine addresses. */
final class MemoryFootprint {
  private static final String MEGABYTES = "%.1f";
  private static final String SLOPE = "%.2f";
  private static final String WITHIN = "at most +64";

  private final MarkdownTable table;

  private MemoryFootprint(SpeedOptions options) {
    table =
        new MarkdownTable(
            figure("MB, in %.1f minutes of `Compile`", options.longMillis / 60_000.0)
                + figure(" at %.2f ms", options.longIntervalMicros / 1000.0),
            List.of("Hotline", "async-profiler with `pcaddr`", "Difference", "Target"));
  }

  static String measure(LongRecordings recordings, SpeedOptions options)
      throws IOException, InterruptedException {
    List<ResourceUsage> runs = recordings.recordBoth();
    ResourceUsage ours = runs.get(0);
    ResourceUsage theirs = runs.get(1);
    MemoryFootprint memory = new MemoryFootprint(options);
    memory.row(
        "Resident, at its peak", MEGABYTES, ours.peakMegabytes(), theirs.peakMegabytes(), WITHIN);
    memory.rows(ours.out(), theirs.out());
    return memory.table.toString();
  }

  /** Fails if the program does, or if its result changes. */
  static String smallHeap(JavaCommands jvms) throws IOException, InterruptedException {
    String plain = TimedProcess.run(jvms.command(List.of(), "-Xmx32m", "Raster")).out();
    ResourceUsage profiled = TimedProcess.run(jvms.command(jvms.hotline(1), "-Xmx32m", "Raster"));
    if (!profiled.out().contains(plain.replaceAll("(?s).*(checksum=\\S+).*", "$1"))) {
      throw new IOException("with -Xmx32m, the agent changed Raster's result to " + profiled.out());
    }
    // The agent's own words show whether it kept recording.
    return "With `-Xmx32m`, `Raster` keeps its checksum. The agent says:\n\n"
        + profiled.err().replaceAll("(?m)^(?!hotline:).*\n?", "");
  }

  private void rows(String ourRun, String theirRun) {
    MemoryCurve ours = MemoryCurve.resident(ourRun);
    MemoryCurve theirs = MemoryCurve.resident(theirRun);
    MemoryCurve ourHeap = MemoryCurve.liveHeap(ourRun);
    MemoryCurve theirHeap = MemoryCurve.liveHeap(theirRun);
    for (int quarter = 1; quarter <= 4; quarter++) {
      int step = ours.size() * quarter / 4 - 1;
      row("Resident, " + 25 * quarter + "% through", MEGABYTES, ours.at(step), theirs.at(step), "");
    }
    largestDifference("Live heap", ourHeap, theirHeap, "");
    largestDifference(
        "Resident plus live heap", ours.plus(ourHeap), theirs.plus(theirHeap), WITHIN);
    // A run of seconds may have only one distinct reading, and so no slope.
    if (ours.hasSlope() && theirs.hasSlope()) {
      slope("Resident", ours, theirs);
      slope("Live heap", ourHeap, theirHeap);
    }
  }

  private void largestDifference(String name, MemoryCurve ours, MemoryCurve theirs, String target) {
    int step = ours.furthestAbove(theirs);
    row(name + ", at the largest difference", MEGABYTES, ours.at(step), theirs.at(step), target);
  }

  private void slope(String name, MemoryCurve ours, MemoryCurve theirs) {
    row(
        name + ", growth a minute once warm",
        SLOPE,
        ours.slopeOnceWarm(),
        theirs.slopeOnceWarm(),
        "flat");
  }

  private void row(String label, String pattern, double ours, double theirs, String target) {
    table.row(
        label,
        List.of(
            figure(pattern, ours),
            figure(pattern, theirs),
            figure(pattern.replace("%", "%+"), ours - theirs),
            target));
  }
}
