package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.host.Threads;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Has the collector free all that is unreachable, where it can without stalling the program. */
final class Collecting {
  // The recorder waits only so long for a profile's end.
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private volatile int cycles;
  private volatile boolean abandoned;

  /** The number of collections of any kind, in what {@link Jvmti#collections} gives. */
  static long allIn(long collections) {
    return collections >>> Integer.SIZE;
  }

  static long fullIn(long collections) {
    return collections & 0xFFFFFFFFL;
  }

  /** Whether {@link #fullIn} counts collections that have ended, and of the whole heap. */
  static boolean countsFullOnes() {
    return isStopping() || Jvmti.isFlagOn("UseG1GC");
  }

  private static boolean isStopping() {
    return Jvmti.isFlagOn("UseSerialGC") || Jvmti.isFlagOn("UseParallelGC");
  }

  private static boolean isConcurrent() {
    return Jvmti.isFlagOn("UseG1GC")
        || Jvmti.isFlagOn("UseZGC")
        || Jvmti.isFlagOn("UseShenandoahGC")
        || Jvmti.isFlagOn("UseConcMarkSweepGC");
  }

  /**
   * Returns why garbage may be left, if it may.
   *
   * @param exiting whether the JVM is at its end, where a pause stalls nothing
   */
  @Nullable String collect(boolean exiting) {
    boolean concurrent = isConcurrent();
    if (!concurrent && !(exiting && isStopping())) {
      return "this collector can tell only by stopping the program";
    }
    // What only old garbage refers to outlives a first cycle while it is young.
    int wanted = concurrent ? 2 : 1;
    Thread thread = Threads.daemon("collection", () -> run(wanted, concurrent));
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    if (Jvmti.isFlagOn("UseG1GC")) {
      startTenuringAll(thread, deadline);
    } else {
      thread.start();
    }
    boolean ended = Threads.join(thread, deadline - System.nanoTime());
    abandoned = true;
    if (cycles == wanted) {
      return null;
    }
    return ended ? "the JVM refused to collect" : "the collector took too long";
  }

  /**
   * G1's cycles take every young object for a root, so a dead ring of young and old ones would stay
   * for as long as it has a young one. The first pause makes them all old, and no later one does.
   */
  private static void startTenuringAll(Thread collecting, long deadline) {
    Jvmti.tenureAll(true);
    try {
      long before = allIn(Jvmti.collections());
      collecting.start();
      boolean ended = false;
      while (!ended && allIn(Jvmti.collections()) == before && deadline - System.nanoTime() > 0) {
        ended = Threads.join(collecting, POLL_NANOS);
      }
    } finally {
      Jvmti.tenureAll(false);
    }
  }

  private void run(int wanted, boolean concurrent) {
    try {
      for (int done = 0; done < wanted && !abandoned; done++) {
        long before = Jvmti.collections();
        if (!Jvmti.collect(concurrent)
            || (!concurrent && fullIn(Jvmti.collections()) == fullIn(before))) {
          return;
        }
        cycles = done + 1;
      }
    } catch (RuntimeException | Error e) {
      // It must not reach the program's handler, and the count of cycles tells of it.
    }
  }
}
