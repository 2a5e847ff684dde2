package dev.hotline.bench.libraries;

import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jacoco.agent.rt.RT;

/** Runs a library under JaCoCo, under Hotline, and under Hotline with planted instructions. */
final class RealRecorder {
  private static final String EXECUTION = "lines.exec";
  private static final Pattern CHECKSUM = Pattern.compile("checksum=(-?\\d+)");

  private final HotlineCli hotline;
  private final LibraryWorkload workload;
  private final Path markedClasses;
  private final int warmUp;
  private final PlantedScorer planted;

  /** Marks the libraries, and writes those classes to a directory. */
  RealRecorder(HotlineCli hotline, LibraryWorkload workload, Path markedClasses, int warmUp)
      throws IOException {
    this.warmUp = warmUp;
    this.hotline = hotline;
    this.workload = workload;
    this.markedClasses = markedClasses;
    MarkPlanter marker = new MarkPlanter(workload.classes);
    marker.write(markedClasses);
    planted = new PlantedScorer(marker.lines());
  }

  void record(Jdk jdk, RealLibrary library, int seconds, RealRecording files)
      throws IOException, InterruptedException {
    // The marks come last, so a recording that fails or is cut off is never complete.
    Files.deleteIfExists(files.marks);
    try (WorkDirectory work = new WorkDirectory()) {
      String agent = "-javaagent:" + jacocoAgent() + "=destfile=" + EXECUTION;
      work.run(jdk.command(List.of(agent), workload.program(library, warmUp)));
      Files.copy(work.file(EXECUTION), files.execution, StandardCopyOption.REPLACE_EXISTING);
      NeverRanScorer.of(files.execution, workload.classes, workload.versioned).write(files.lines);

      int whole = warmUp + seconds;
      String checksum = profile(jdk, workload.program(library, whole), files.profile, work);
      List<String> marked = workload.programWith(markedClasses, library, whole);
      if (!profile(jdk, marked, files.markedProfile, work).equals(checksum)) {
        throw new IOException(
            library.id() + " gave another result when marked; make its rounds deterministic");
      }
    }
    planted.write(files.marks);
  }

  private static Path jacocoAgent() {
    return Path.of(
        URI.create(RT.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Records what follows the warm-up, and returns the program's checksum. */
  private String profile(Jdk jdk, List<String> program, Path file, WorkDirectory work)
      throws IOException, InterruptedException {
    List<String> options = List.of("--format", "none", "--delay", warmUp + "s");
    String printed = hotline.record(jdk, options, program, work);
    Matcher checksum = CHECKSUM.matcher(printed);
    if (!checksum.find()) {
      throw new IOException("the program has to print checksum=N, and printed:\n" + printed);
    }
    hotline.keep(work, file);
    return checksum.group(1);
  }
}
