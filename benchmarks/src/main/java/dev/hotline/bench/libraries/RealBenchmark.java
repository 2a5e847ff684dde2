package dev.hotline.bench.libraries;

import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.cli.ParseException;

/** Measures how often Hotline names a wrong line in real libraries, by two independent checks. */
public final class RealBenchmark implements Benchmark {
  public static final String USAGE = "[--library NAME]... [--warm-up N] [--seconds N] [--keep DIR]";

  private static final int DEFAULT_WARM_UP = 6;
  private static final int DEFAULT_SECONDS = 8;

  private final HotlineCli hotline;
  private final List<Jdk> jdks;
  private final Set<RealLibrary> libraries = EnumSet.noneOf(RealLibrary.class);
  private final int warmUp;
  private final int seconds;
  private final Optional<Path> keep;

  private final Harness harness;

  public RealBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    hotline = harness.hotline();
    BenchmarkFlags given =
        new BenchmarkFlags(arguments, "jdk", "library", "warm-up", "seconds", "keep");
    jdks = given.jdks();
    for (String name : given.all("library")) {
      libraries.add(RealLibrary.named(name));
    }
    if (libraries.isEmpty()) {
      libraries.addAll(List.of(RealLibrary.values()));
    }
    warmUp = given.whole("warm-up").orElse(DEFAULT_WARM_UP);
    seconds = given.whole("seconds").orElse(DEFAULT_SECONDS);
    keep = given.text("keep").map(Path::of);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    checkJdks();
    try (WorkDirectory work = new WorkDirectory()) {
      Path directory = keep.orElse(work.file("recordings")).toAbsolutePath();
      try {
        Files.createDirectories(directory);
      } catch (IOException e) {
        throw new IOException(
            "cannot make the directory " + directory + "; give --keep another", e);
      }
      recordWhatIsMissing(directory);
      for (Jdk jdk : jdks) {
        RealReport report = new RealReport(jdk.version());
        for (RealLibrary library : libraries) {
          RealRecording files = new RealRecording(directory, library, jdk.feature());
          harness.progress("scoring %s".formatted(files.name));
          report.add(library, neverRan(files, work), planted(files, work));
        }
        harness.out().println(report.render());
      }
    }
  }

  private void checkJdks() throws IOException {
    Set<Integer> features = new HashSet<>();
    for (Jdk jdk : jdks) {
      if (jdk.feature() < LibraryWorkload.OLDEST_JDK) {
        throw new IOException(
            "the libraries do not run on JDK "
                + jdk.version()
                + "; give --jdk one of version "
                + LibraryWorkload.OLDEST_JDK
                + " or later");
      }
      if (!features.add(jdk.feature())) {
        throw new IOException(
            "two JDKs of version " + jdk.feature() + " would share files; give each its own run");
      }
    }
  }

  private void recordWhatIsMissing(Path directory) throws IOException, InterruptedException {
    RealRecorder recorder = null;
    for (RealLibrary library : libraries) {
      for (Jdk jdk : jdks) {
        RealRecording files = new RealRecording(directory, library, jdk.feature());
        if (!files.isComplete()) {
          harness.progress("recording %s".formatted(files.name));
          if (recorder == null) {
            recorder =
                new RealRecorder(
                    hotline, LibraryWorkload.build(harness), directory.resolve("marked"), warmUp);
          }
          recorder.record(jdk, library, seconds, files);
        }
      }
    }
  }

  private RealReport.Check neverRan(RealRecording files, WorkDirectory work)
      throws IOException, InterruptedException {
    NeverRanScorer scorer = NeverRanScorer.read(files.lines);
    hotline.restore(files.profile, work);
    return new RealReport.Check(
        scorer.score(hotline.attributed(work)), scorer.score(hotline.raw(work)));
  }

  private RealReport.Check planted(RealRecording files, WorkDirectory work)
      throws IOException, InterruptedException {
    PlantedScorer scorer = PlantedScorer.read(files.marks);
    hotline.restore(files.markedProfile, work);
    return new RealReport.Check(
        scorer.score(hotline.assembly(work)), scorer.scoreRaw(hotline.assembly(work, "--raw")));
  }
}
