package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.cli.ParseException;

/** Measures how often Hotline names a wrong line in real libraries, by two independent checks. */
final class RealBenchmark {
  static final String USAGE = "real [--jdk HOME]... [--library NAME]... [--seconds N] [--keep DIR]";

  private static final int DEFAULT_SECONDS = 8;

  private final Path root;
  private final PrintStream out;
  private final PrintStream progress;
  private final Hotline hotline;
  private final List<Jdk> jdks;
  private final Set<Library> libraries = EnumSet.noneOf(Library.class);
  private final int seconds;
  private final Optional<Path> keep;

  RealBenchmark(Path root, List<String> arguments, PrintStream out, PrintStream progress)
      throws ParseException {
    this.root = root.toAbsolutePath();
    this.out = out;
    this.progress = progress;
    hotline = new Hotline(root);
    Arguments given = new Arguments(arguments, List.of("jdk", "library", "seconds", "keep"));
    jdks = given.jdks();
    for (String name : given.all("library")) {
      libraries.add(Library.named(name));
    }
    if (libraries.isEmpty()) {
      libraries.addAll(List.of(Library.values()));
    }
    seconds = given.whole("seconds").orElse(DEFAULT_SECONDS);
    keep = given.text("keep").map(Path::of);
  }

  void run() throws IOException, InterruptedException {
    checkJdks();
    try (Scratch scratch = new Scratch()) {
      Path directory = keep.orElse(scratch.file("recordings")).toAbsolutePath();
      try {
        Files.createDirectories(directory);
      } catch (IOException e) {
        throw new IOException(
            "cannot make the directory " + directory + "; give --keep another", e);
      }
      recordWhatIsMissing(directory);
      for (Jdk jdk : jdks) {
        RealReport report = new RealReport(jdk.version());
        for (Library library : libraries) {
          RealRecording files = new RealRecording(directory, library, jdk.feature());
          progress.printf("benchmark: scoring %s%n", files.name);
          report.add(library, neverRan(files, scratch), planted(files, scratch));
        }
        out.println(report.render());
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
    for (Library library : libraries) {
      for (Jdk jdk : jdks) {
        RealRecording files = new RealRecording(directory, library, jdk.feature());
        if (!files.isComplete()) {
          progress.printf("benchmark: recording %s%n", files.name);
          if (recorder == null) {
            recorder =
                new RealRecorder(hotline, LibraryWorkload.build(root), directory.resolve("marked"));
          }
          recorder.record(jdk, library, seconds, files);
        }
      }
    }
  }

  private RealReport.Check neverRan(RealRecording files, Scratch scratch)
      throws IOException, InterruptedException {
    NeverRanScorer scorer = NeverRanScorer.read(files.lines);
    hotline.restore(files.profile, scratch);
    return new RealReport.Check(
        scorer.score(hotline.attributed(scratch)), scorer.score(hotline.raw(scratch)));
  }

  private RealReport.Check planted(RealRecording files, Scratch scratch)
      throws IOException, InterruptedException {
    PlantedScorer scorer = PlantedScorer.read(files.marks);
    hotline.restore(files.markedProfile, scratch);
    return new RealReport.Check(
        scorer.score(hotline.assembly(scratch)),
        scorer.scoreRaw(hotline.assembly(scratch, "--raw")));
  }
}
