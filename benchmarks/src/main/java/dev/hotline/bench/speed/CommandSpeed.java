package dev.hotline.bench.speed;

import static dev.hotline.bench.harness.MarkdownTable.figure;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.Estimate;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.JavaCommands;
import dev.hotline.bench.harness.JfrConverter;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.ResourceUsage;
import dev.hotline.bench.harness.TimedProcess;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** The time and memory of {@code report} and {@code annotate}, called through the launcher. */
final class CommandSpeed {
  private static final int SHORT_RUNS = 5;
  private static final int RASTER_SECONDS = 5;

  private final Harness harness;
  private final HotlineCli hotline;
  private final JavaCommands jvms;
  private final LongRecordings recordings;
  private final int pairs;

  CommandSpeed(Harness harness, JavaCommands jvms, LongRecordings recordings, int pairs) {
    this.harness = harness;
    this.hotline = harness.hotline();
    this.jvms = jvms;
    this.recordings = recordings;
    this.pairs = pairs;
  }

  String report() throws IOException, InterruptedException {
    MarkdownTable table = table("`jfrconv --lines` on a `.jfr` with `pcaddr` / `report`");
    Path jfr = recordings.jfr();
    long theirs = samples(jfr);
    long ours = samples(recordings.profile());
    List<String> jfrconv = JfrConverter.command(jfr);
    table.row(
        "On our profile, per sample",
        cells(
            Pairs.alternating(pairs, jfrconv, reportOn(recordings.profile())),
            theirs,
            ours,
            ratio -> ratio * ours / theirs,
            "at least 3, in 300 MB"));
    table.row(
        "On the `.jfr` itself",
        cells(
            Pairs.alternating(pairs, jfrconv, reportOn(jfr)),
            theirs,
            theirs,
            ratio -> ratio,
            "at least 2, in 500 MB"));
    return table.toString();
  }

  String scaling(long shortIntervalMicros) throws IOException, InterruptedException {
    MarkdownTable table = table("`report`, larger / smaller");
    table.row("Ten times the samples", tenfold(recordings.profile(), recordings.tenth()));
    try (WorkDirectory work = new WorkDirectory()) {
      List<Path> runs = new ArrayList<>();
      for (int run = 0; run < SHORT_RUNS; run++) {
        runs.add(record(work.file(run + ".hotline"), shortIntervalMicros, "Compile", 1));
      }
      table.row(
          "200 / 20 copies of five profiles",
          tenfold(copies(runs, 200, work), copies(runs, 20, work)));
    }
    return table.toString();
  }

  String annotate() throws IOException, InterruptedException {
    try (WorkDirectory work = new WorkDirectory()) {
      Path profile =
          record(
              work.file("raster.hotline"),
              1000,
              "Raster",
              jvms.rounds(List.of(), "Raster", RASTER_SECONDS));
      String sources = harness.root().resolve("examples/02-rasterizer").toString();
      List<String> annotate = hotline.command("annotate", "--source", "-d", sources, "" + profile);
      String samples = figure("%,.0f", (double) samples(profile));
      List<Double> cpu = new ArrayList<>();
      List<Double> wall = new ArrayList<>();
      long lines = 0;
      for (int run = 0; run < pairs; run++) {
        ResourceUsage cost = TimedProcess.run(annotate);
        cpu.add(cost.cpuSeconds());
        wall.add(cost.wallSeconds());
        lines = cost.out().lines().count();
      }
      MarkdownTable table =
          new MarkdownTable(
              "`annotate --source`, " + pairs + " runs",
              List.of("Samples", "Lines printed", "CPU s", "Wall s", "Target"));
      table.row(
          "5 seconds of `Raster`",
          List.of(
              samples,
              figure("%,.0f", (double) lines),
              Estimate.mean(cpu).text("%.2f"),
              Estimate.mean(wall).text("%.2f"),
              "at most 1 s"));
      return table.toString();
    }
  }

  private List<String> tenfold(Path larger, Path smaller) throws IOException, InterruptedException {
    long many = samples(larger);
    long few = samples(smaller);
    return cells(
        Pairs.alternating(pairs, reportOn(larger), reportOn(smaller)),
        many,
        few,
        ratio -> ratio,
        "at most 11");
  }

  private MarkdownTable table(String title) {
    return new MarkdownTable(
        title + ", " + pairs + " pairs",
        List.of("Samples", "CPU s", "CPU ratio", "Wall s", "Wall ratio", "Peak MB", "Target"));
  }

  private static List<String> cells(
      Pairs costs, long subjects, long baselines, DoubleUnaryOperator scale, String target) {
    return List.of(
        figure("%,.0f", (double) subjects) + " / " + figure("%,.0f", (double) baselines),
        costs.means("%.2f", ResourceUsage::cpuSeconds),
        costs.ratio(ResourceUsage::cpuSeconds).map(scale).text("%.2f"),
        costs.means("%.2f", ResourceUsage::wallSeconds),
        costs.ratio(ResourceUsage::wallSeconds).map(scale).text("%.2f"),
        costs.peaks(),
        target);
  }

  private List<String> reportOn(Path profile) {
    return hotline.command("report", profile.toString());
  }

  /** Counting them also brings the file into the system's cache, before anything is timed. */
  private long samples(Path profile) throws IOException, InterruptedException {
    ResourceUsage report =
        TimedProcess.run(hotline.command("report", "--raw", "--format", "json", "" + profile));
    return new ObjectMapper().readTree(report.out()).required("samples").asLong();
  }

  private Path record(Path profile, long intervalMicros, String workload, int rounds)
      throws IOException, InterruptedException {
    TimedProcess.run(
        jvms.command(jvms.hotline(intervalMicros, profile.toString()), workload, "" + rounds));
    return profile;
  }

  /** Any number of them holds the same distinct stacks, and so should take the same memory. */
  private static Path copies(List<Path> profiles, int count, WorkDirectory work)
      throws IOException {
    Path directory = Files.createDirectory(work.file("copies-" + count));
    for (int copy = 0; copy < count; copy++) {
      Files.copy(profiles.get(copy % profiles.size()), directory.resolve(copy + ".hotline"));
    }
    return directory;
  }
}
