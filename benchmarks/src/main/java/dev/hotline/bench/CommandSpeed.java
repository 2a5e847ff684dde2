package dev.hotline.bench;

import static dev.hotline.bench.MarkdownTable.figure;

import com.fasterxml.jackson.databind.ObjectMapper;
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

  private final Path root;
  private final Hotline hotline;
  private final Targets targets;
  private final Recordings recordings;
  private final int pairs;

  CommandSpeed(Path root, Targets targets, Recordings recordings, int pairs) {
    this.root = root;
    this.hotline = new Hotline(root);
    this.targets = targets;
    this.recordings = recordings;
    this.pairs = pairs;
  }

  String report() throws IOException, InterruptedException {
    MarkdownTable table = table("`jfrconv --lines` on a `.jfr` with `pcaddr` / `report`");
    Path jfr = recordings.jfr();
    long theirs = samples(jfr);
    long ours = samples(recordings.profile());
    List<String> jfrconv = JfrStacks.command(jfr);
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
    try (Scratch scratch = new Scratch()) {
      List<Path> runs = new ArrayList<>();
      for (int run = 0; run < SHORT_RUNS; run++) {
        runs.add(record(scratch.file(run + ".hotline"), shortIntervalMicros, "Compile", 1));
      }
      table.row(
          "200 / 20 copies of five profiles",
          tenfold(copies(runs, 200, scratch), copies(runs, 20, scratch)));
    }
    return table.toString();
  }

  String annotate() throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch()) {
      Path profile =
          record(
              scratch.file("raster.hotline"),
              1000,
              "Raster",
              targets.rounds(List.of(), "Raster", RASTER_SECONDS));
      String sources = root.resolve("examples/02-rasterizer").toString();
      List<String> annotate = hotline.command("annotate", "--source", "-d", sources, "" + profile);
      String samples = figure("%,.0f", (double) samples(profile));
      List<Double> cpu = new ArrayList<>();
      List<Double> wall = new ArrayList<>();
      long lines = 0;
      for (int run = 0; run < pairs; run++) {
        Cost cost = Timed.run(annotate);
        cpu.add(cost.cpuSeconds);
        wall.add(cost.wallSeconds);
        lines = cost.out.lines().count();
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
        costs.means("%.2f", cost -> cost.cpuSeconds),
        costs.ratio(cost -> cost.cpuSeconds).map(scale).text("%.2f"),
        costs.means("%.2f", cost -> cost.wallSeconds),
        costs.ratio(cost -> cost.wallSeconds).map(scale).text("%.2f"),
        costs.peaks(),
        target);
  }

  private List<String> reportOn(Path profile) {
    return hotline.command("report", profile.toString());
  }

  /** Counting them also brings the file into the system's cache, before anything is timed. */
  private long samples(Path profile) throws IOException, InterruptedException {
    Cost report = Timed.run(hotline.command("report", "--raw", "--format", "json", "" + profile));
    return new ObjectMapper().readTree(report.out).required("samples").asLong();
  }

  private Path record(Path profile, long intervalMicros, String workload, int rounds)
      throws IOException, InterruptedException {
    Timed.run(
        targets.command(
            targets.hotline(intervalMicros, profile.toString()), workload, "" + rounds));
    return profile;
  }

  /** Any number of them holds the same distinct stacks, and so should take the same memory. */
  private static Path copies(List<Path> profiles, int count, Scratch scratch) throws IOException {
    Path directory = Files.createDirectory(scratch.file("copies-" + count));
    for (int copy = 0; copy < count; copy++) {
      Files.copy(profiles.get(copy % profiles.size()), directory.resolve(copy + ".hotline"));
    }
    return directory;
  }
}
