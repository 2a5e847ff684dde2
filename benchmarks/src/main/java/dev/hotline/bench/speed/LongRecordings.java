package dev.hotline.bench.speed;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.JavaCommands;
import dev.hotline.bench.harness.ResourceUsage;
import dev.hotline.bench.harness.TimedProcess;
import dev.hotline.workloads.LongCompile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The long recordings of {@code Compile}, each made when it is first needed and then kept. */
final class LongRecordings {
  private static final String PROFILE = "all.hotline";
  private static final String JFR = "all.jfr";
  private static final String TENTH = "tenth.hotline";

  private final JavaCommands jvms;
  private final long millis;
  private final long intervalMicros;
  private final Path directory;
  private final Harness harness;

  LongRecordings(JavaCommands jvms, SpeedOptions options, Path parent, Harness harness)
      throws IOException {
    this.jvms = jvms;
    this.millis = options.longMillis;
    this.intervalMicros = options.longIntervalMicros;
    // Named for all that shapes them, so that those of another size are never taken for these.
    String name = "jdk" + jvms.jdk.version() + "-" + millis + "ms-at-" + intervalMicros + "us";
    this.directory = Files.createDirectories(parent.resolve(name)).toAbsolutePath();
    this.harness = harness;
  }

  /** Makes both anew, at the same time, and returns Hotline's run and then async-profiler's. */
  List<ResourceUsage> recordBoth() throws IOException, InterruptedException {
    List<String> peer =
        jvms.asyncProfiler(intervalMicros, "features=pcaddr,file=" + unfinished(JFR));
    harness.progress("recording %d s of Compile under each profiler".formatted(millis / 1000));
    try (TimedProcess ours = new TimedProcess(lasting(hotline(PROFILE), millis));
        TimedProcess theirs = new TimedProcess(lasting(peer, millis))) {
      List<ResourceUsage> costs = List.of(ours.cost(), theirs.cost());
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
      harness.progress("recording %d s of Compile".formatted(millis / 10_000));
      TimedProcess.run(lasting(hotline(TENTH), millis / 10));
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
    return jvms.hotline(intervalMicros, unfinished(name).toString());
  }

  /** With the whole heap resident from the start, the rest of the memory can be compared. */
  private List<String> lasting(List<String> profiler, long cpuMillis) {
    List<String> flags = new ArrayList<>(profiler);
    flags.addAll(Harness.FIXED_HEAP);
    return jvms.command(flags, LongCompile.class.getName(), "" + cpuMillis);
  }

  /** An interrupted run leaves nothing under the name that a later one looks for. */
  private Path unfinished(String name) {
    return directory.resolve("unfinished-" + name);
  }

  private void finish(String name) throws IOException {
    Files.move(unfinished(name), directory.resolve(name), REPLACE_EXISTING);
  }
}
