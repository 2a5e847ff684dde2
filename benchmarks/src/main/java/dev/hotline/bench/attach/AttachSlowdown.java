package dev.hotline.bench.attach;

import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.TimedProcess;
import dev.hotline.bench.harness.WorkDirectory;
import dev.hotline.workloads.AttachTarget;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What an attach costs its target, while it lasts and afterwards. The working thread shares one CPU
 * with that of a twin that is left alone, so that both meet the same noise. The other threads stay
 * free, since JDK 25's G1 spins for a lock while its holder waits for a CPU.
 */
final class AttachSlowdown {
  private static final int WARM_SECONDS = 8;
  private static final int READING_SECONDS = 4;
  private static final int ATTACHED_MILLIS = 4000;
  private static final int REST_SECONDS = 3;

  /** The working thread's CPU time for a round in its worst second, over that before. */
  final double worstSecond;

  /** The whole process's CPU time for a round afterwards, over that before. */
  final double afterwards;

  /** Attaches with these options. */
  AttachSlowdown(Harness harness, Jdk jdk, AttachTarget.Kind kind, List<String> options)
      throws IOException, InterruptedException {
    List<String> command =
        jdk.command(List.of(), harness.program(AttachTarget.class.getName(), kind.name()));
    try (WorkDirectory work = new WorkDirectory();
        TargetProcess target = new TargetProcess(command, work.file("target.log"));
        TargetProcess twin = new TargetProcess(command, work.file("twin.log"))) {
      TimeUnit.SECONDS.sleep(WARM_SECONDS);
      for (TargetProcess worker : List.of(target, twin)) {
        work.run(List.of("taskset", "--pid", "--cpu-list", "0", workingThreadOf(worker)));
      }
      Ratios before = new Ratios(target, twin, READING_SECONDS);
      double worst = 0;
      try (TimedProcess attach =
          new TimedProcess(
              harness.hotline().attachCommand(target.pid(), ATTACHED_MILLIS, options))) {
        for (int rest = REST_SECONDS; rest > 0; rest -= attach.isRunning() ? 0 : 1) {
          worst = Math.max(worst, new Ratios(target, twin, 1).ofThread);
        }
        attach.cost();
      }
      this.worstSecond = worst / before.ofThread;
      this.afterwards = new Ratios(target, twin, READING_SECONDS).ofProcess / before.ofProcess;
    }
  }

  private static String workingThreadOf(TargetProcess worker) throws IOException {
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + worker.pid() + "/task"))) {
      for (Path thread : threads) {
        if (Files.readString(thread.resolve("comm")).strip().equals(AttachTarget.THREAD)) {
          return thread.getFileName().toString();
        }
      }
    }
    throw new IOException("process " + worker.pid() + " has no working thread");
  }

  /** The target's CPU time for a round over its twin's, in the next seconds. */
  private static final class Ratios {
    final double ofThread;
    final double ofProcess;

    Ratios(TargetProcess target, TargetProcess twin, int seconds)
        throws IOException, InterruptedException {
      Reading targets = new Reading(target);
      Reading twins = new Reading(twin);
      TimeUnit.SECONDS.sleep(seconds);
      targets.untilNow();
      twins.untilNow();
      double rounds = twins.rounds / targets.rounds;
      ofThread = rounds * targets.threadNanos / twins.threadNanos;
      ofProcess = rounds * targets.processNanos / twins.processNanos;
    }
  }

  /** What a worker has done and used between this being made and {@link #untilNow}. */
  private static final class Reading {
    private final TargetProcess worker;
    private final Path threadTimes;
    private double rounds;
    private double threadNanos;
    private double processNanos;

    Reading(TargetProcess worker) throws IOException {
      this.worker = worker;
      this.threadTimes =
          Path.of("/proc/" + worker.pid(), "task", workingThreadOf(worker), "schedstat");
      untilNow();
    }

    void untilNow() throws IOException {
      rounds = Double.parseDouble(worker.ask()) - rounds;
      threadNanos =
          Double.parseDouble(Files.readString(threadTimes).split(" ", 2)[0]) - threadNanos;
      processNanos = (double) worker.cpuNanos() - processNanos;
    }
  }
}
