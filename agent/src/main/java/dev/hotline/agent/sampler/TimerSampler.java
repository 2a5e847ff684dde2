package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/** Reads a thread's stack once for each interval of CPU time that the thread has used. */
final class TimerSampler implements Sampler {
  private static final long UNKNOWN = -1;
  private static final int MAX_CACHED_FRAMES = 20_000;
  // Newer JDKs give no more by default.
  private static final int MAX_DEPTH = 1024;

  // A thread keeps this many unsampled intervals, which makes up for a late tick.
  private static final int MAX_CREDIT = 4;

  private final long intervalNanos;
  private final LongUnaryOperator cpuNanos = threadClock();
  private final Map<StackTraceElement, Frame> frames = new HashMap<>();
  private IdentityHashMap<Thread, Long> sampledUpTo = new IdentityHashMap<>();

  TimerSampler(long intervalNanos) {
    this.intervalNanos = intervalNanos;
  }

  private static LongUnaryOperator threadClock() {
    if (!Jvm.hasModule("java.management")) {
      return id -> UNKNOWN;
    }
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return threads.isThreadCpuTimeSupported() ? threads::getThreadCpuTime : id -> UNKNOWN;
  }

  @Override
  public Run facts(Event event) {
    return new Run();
  }

  @Override
  public long pollNanos() {
    return intervalNanos;
  }

  @Override
  public void poll(SampleListener listener) {
    IdentityHashMap<Thread, Long> alive = new IdentityHashMap<>();
    for (Thread thread : Threads.all()) {
      if (thread != Thread.currentThread() && thread.getState() == Thread.State.RUNNABLE) {
        alive.put(thread, sampleIfDue(thread, listener));
      } else if (sampledUpTo.containsKey(thread)) {
        alive.put(thread, sampledUpTo.get(thread));
      }
    }
    sampledUpTo = alive;
  }

  /** Returns the CPU time up to which the thread has now been sampled. */
  private long sampleIfDue(Thread thread, SampleListener listener) {
    long used = cpuNanos.applyAsLong(thread.getId());
    long sampled =
        Math.max(sampledUpTo.getOrDefault(thread, used), used - MAX_CREDIT * intervalNanos);
    if (used != UNKNOWN && used - sampled < intervalNanos) {
      return sampled;
    }
    StackTraceElement[] trace = thread.getStackTrace();
    if (trace.length == 0) {
      return used;
    }
    // A thread that waits in a native method, on a socket say, is RUNNABLE too.
    if (trace[0].isNativeMethod() && !isOnCpu(thread)) {
      return used - intervalNanos / 2;
    }
    listener.offer(System.nanoTime(), Event.CPU, thread.getName(), convert(trace), 1, Sum.NONE);
    return sampled + intervalNanos;
  }

  private boolean isOnCpu(Thread thread) {
    long before = cpuNanos.applyAsLong(thread.getId());
    return cpuNanos.applyAsLong(thread.getId()) > before;
  }

  private Frame[] convert(StackTraceElement[] trace) {
    if (frames.size() > MAX_CACHED_FRAMES) {
      frames.clear();
    }
    Frame[] stack = new Frame[Math.min(trace.length, MAX_DEPTH)];
    for (int i = 0; i < stack.length; i++) {
      stack[i] = frames.computeIfAbsent(trace[i], TimerSampler::frameOf);
    }
    if (stack.length == MAX_DEPTH) {
      stack[MAX_DEPTH - 1] = Marks.CUT;
    }
    return stack;
  }

  private static Frame frameOf(StackTraceElement element) {
    return new Frame(
        new Method(element.getClassName(), element.getMethodName(), ""),
        Frame.NO_BCI,
        Math.max(element.getLineNumber(), Frame.NO_LINE),
        element.isNativeMethod() ? FrameKind.NATIVE : FrameKind.JAVA);
  }

  @Override
  public void stop(SampleListener listener) {
    sampledUpTo.clear();
  }
}
