package dev.hotline.bench;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The long recordings of {@code Compile}, each made when it is first needed and then kept. */
final class Recordings {
  private static final String PROFILE = "all.hotline";
  private static final String JFR = "all.jfr";
  private static final String TENTH = "tenth.hotline";

  private final Targets targets;
  private final long millis;
  private final long intervalMicros;
  private final Path directory;
  private final PrintStream progress;

  Recordings(Targets targets, SpeedOptions options, Path parent, PrintStream progress)
      throws IOException {
    this.targets = targets;
    this.millis = options.longMillis;
    this.intervalMicros = options.longIntervalMicros;
    // Named for all that shapes them, so that those of another size are never taken for these.
    String name = "jdk" + targets.jdk.version() + "-" + millis + "ms-at-" + intervalMicros + "us";
    this.directory = Files.createDirectories(parent.resolve(name)).toAbsolutePath();
    this.progress = progress;
  }

  /** Makes both anew, at the same time, and returns Hotline's run and then async-profiler's. */
  List<Cost> recordBoth() throws IOException, InterruptedException {
    List<String> peer =
        targets.asyncProfiler(intervalMicros, "features=pcaddr,file=" + unfinished(JFR));
    progress.printf("benchmark: recording %d s of Compile under each profiler%n", millis / 1000);
    try (Timed ours = new Timed(lasting(hotline(PROFILE), millis));
        Timed theirs = new Timed(lasting(peer, millis))) {
      List<Cost> costs = List.of(ours.cost(), theirs.cost());
      finish(PROFILE);
      finish(JFR);
      return costs;
    }
  }

  Path profile() throws IOException, InterruptedException {
    return oneOfBoth(PROFILE);
  }

  Path jfr() throws IOException, InterruptedException {
    return oneOfBoth(JFR);
  }

  /** The profile of a run a tenth as long. */
  Path tenth() throws IOException, InterruptedException {
    if (!Files.exists(directory.resolve(TENTH))) {
      progress.printf("benchmark: recording %d s of Compile%n", millis / 10_000);
      Timed.run(lasting(hotline(TENTH), millis / 10));
      finish(TENTH);
    }
    return directory.resolve(TENTH);
  }

  private Path oneOfBoth(String name) throws IOException, InterruptedException {
    if (!Files.exists(directory.resolve(name))) {
      recordBoth();
    }
    return directory.resolve(name);
  }

  private List<String> hotline(String name) {
    return targets.hotline(intervalMicros, unfinished(name).toString());
  }

  /** With the whole heap resident from the start, the rest of the memory can be compared. */
  private List<String> lasting(List<String> profiler, long cpuMillis) {
    List<String> flags = new ArrayList<>(profiler);
    flags.addAll(Suite.FIXED_HEAP);
    return targets.command(flags, Lasting.class.getName(), "" + cpuMillis);
  }

  /** An interrupted run leaves nothing under the name that a later one looks for. */
  private Path unfinished(String name) {
    return directory.resolve("unfinished-" + name);
  }

  private void finish(String name) throws IOException {
    Files.move(unfinished(name), directory.resolve(name), REPLACE_EXISTING);
  }
}
