package dev.hotline.bench;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What an attach leaves of a target's speed, in rounds for the CPU time of its whole process. Its
 * working thread shares one CPU with that of a twin that is left alone, so that both meet the same
 * noise. The other threads stay free, since JDK 25's G1 spins for a lock while its holder waits for
 * a CPU. Sharing one with the twin still causes some of that, which counts against the target.
 */
final class Recovery {
  static final int SECONDS = 10;

  private static final int WARM_SECONDS = 4;
  private static final int READING_SECONDS = 2;
  private static final int ATTACHED_MILLIS = 1000;

  private final Hotline hotline;
  private final List<String> command;

  Recovery(Path root, Jdk jdk, Worker.Kind kind) {
    this.hotline = new Hotline(root);
    this.command = jdk.command(List.of(), Suite.command(root, Worker.class.getName(), kind.name()));
  }

  /** The target's speed over its twin's afterwards, as a share of the same before. */
  double measure() throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch();
        Started target = new Started(command, scratch.file("target.log"));
        Started twin = new Started(command, scratch.file("twin.log"))) {
      TimeUnit.SECONDS.sleep(WARM_SECONDS);
      double before = ratio(target, twin, scratch);
      hotline.attach(target.pid(), ATTACHED_MILLIS, scratch);
      TimeUnit.SECONDS.sleep(SECONDS - READING_SECONDS);
      return ratio(target, twin, scratch) / before;
    }
  }

  private static double ratio(Started target, Started twin, Scratch scratch)
      throws IOException, InterruptedException {
    confine("0", List.of(target, twin), scratch);
    Reading targets = new Reading(target);
    Reading twins = new Reading(twin);
    TimeUnit.SECONDS.sleep(READING_SECONDS);
    double ratio = targets.roundsPerCpuNano() / twins.roundsPerCpuNano();
    confine(
        "0-" + (Runtime.getRuntime().availableProcessors() - 1), List.of(target, twin), scratch);
    return ratio;
  }

  private static void confine(String cpus, List<Started> workers, Scratch scratch)
      throws IOException, InterruptedException {
    for (Started worker : workers) {
      scratch.run(List.of("taskset", "--pid", "--cpu-list", cpus, workingThreadOf(worker)));
    }
  }

  private static String workingThreadOf(Started worker) throws IOException {
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + worker.pid() + "/task"))) {
      for (Path thread : threads) {
        if (Files.readString(thread.resolve("comm")).strip().equals(Worker.THREAD)) {
          return thread.getFileName().toString();
        }
      }
    }
    throw new IOException("process " + worker.pid() + " has no working thread");
  }

  private static final class Reading {
    private final Started worker;
    private final long rounds;
    private final long cpuNanos;

    Reading(Started worker) throws IOException {
      this.worker = worker;
      this.rounds = Long.parseLong(worker.ask());
      this.cpuNanos = worker.cpuNanos();
    }

    double roundsPerCpuNano() throws IOException {
      Reading now = new Reading(worker);
      return (double) (now.rounds - rounds) / (double) (now.cpuNanos - cpuNanos);
    }
  }
}
