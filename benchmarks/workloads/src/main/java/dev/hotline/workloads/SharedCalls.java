package dev.hotline.workloads;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A program in which some threads all call one small method. It prints the mean CPU time of a call,
 * in nanoseconds, which is where sharing a cache line would show.
 */
public final class SharedCalls {
  private static final int CALLS = 100_000_000;
  private static final int PASSES = 4;

  private SharedCalls() {}

  public static void main(String[] args) throws InterruptedException {
    int count = Integer.parseInt(args[0]);
    AtomicLong nanos = new AtomicLong();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      threads.add(new Thread(() -> nanos.addAndGet(measure())));
      threads.get(i).start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    System.out.println("nanos=" + (double) nanos.get() / count / CALLS / (PASSES - 1));
  }

  /** The first pass warms up. */
  private static long measure() {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long x = pass(1);
    long start = clock.getCurrentThreadCpuTime();
    for (int pass = 1; pass < PASSES; pass++) {
      x = pass(x);
    }
    return clock.getCurrentThreadCpuTime() - start + (x == 0 ? 1 : 0);
  }

  private static long pass(long seed) {
    long x = seed;
    for (int i = 0; i < CALLS; i++) {
      x = step(x);
    }
    return x;
  }

  private static long step(long x) {
    return x * x + 1;
  }
}
