package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.LockClasses;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.OwnMap;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Watches the platform threads that wait for a lock. An engine reports a wait only if it sees it
 * begin and end, so it would never report a deadlock. The engine's event therefore stands for the
 * first second of a wait. This counts the rest as it passes, and that second too if no event comes.
 */
final class LongWaitSampler implements Sampler {
  static final long LONG_NANOS = 1_000_000_000;

  private static final long ROUND_NANOS = 50_000_000;
  // With thousands of waiters it rests for longer, but has to see each long wait more than once.
  private static final long LONGEST_ROUND_NANOS = LONG_NANOS / 4;
  private static final int REST = 100;

  private final StackReader stacks = new StackReader();
  private Map<Long, Wait> waits = new OwnMap<>();
  private long lastRound = System.nanoTime();
  private long restNanos = ROUND_NANOS;

  private static final class Wait {
    final Thread thread;
    // The JVM's count of the thread's waits, which tells one long wait from many short ones.
    final long number;
    boolean hasEvent = true;
    boolean seenAgain;
    final long began;
    long countedUntil;
    Frame[] stack = {};

    Wait(Thread thread, long number, long began) {
      this.thread = thread;
      this.number = number;
      this.began = began;
      this.countedUntil = began + LONG_NANOS;
    }
  }

  /** The engine has just started, and will not report the waits that have begun by now. */
  LongWaitSampler() {
    for (Wait wait : waitsNow(lastRound)) {
      wait.hasEvent = false;
      waits.put(wait.thread.getId(), wait);
    }
  }

  static boolean waitsForLock(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    return (blocker != null && LockClasses.has(blocker.getClass().getName()))
        || thread.getState() == Thread.State.BLOCKED;
  }

  private static List<Wait> waitsNow(long began) {
    List<Thread> waiters = new ArrayList<>();
    for (Thread thread : Threads.all()) {
      // A carrier's wait is that of its virtual thread.
      if (waitsForLock(thread)
          && !thread.getClass().getName().equals("jdk.internal.misc.CarrierThread")
          && !thread.getName().startsWith(ThreadRole.AGENT_PREFIX)) {
        waiters.add(thread);
      }
    }
    return waitsOf(waiters, began);
  }

  /** The management beans are loaded only once a thread waits. Without stacks, this stops none. */
  private static List<Wait> waitsOf(List<Thread> waiters, long began) {
    List<Wait> waits = new ArrayList<>();
    if (!waiters.isEmpty()) {
      long[] ids = new long[waiters.size()];
      for (int i = 0; i < ids.length; i++) {
        ids[i] = waiters.get(i).getId();
      }
      ThreadInfo[] infos = ManagementFactory.getThreadMXBean().getThreadInfo(ids);
      for (int i = 0; i < ids.length; i++) {
        if (infos[i] != null && waitsForLock(waiters.get(i))) {
          long number = infos[i].getBlockedCount() + infos[i].getWaitedCount();
          waits.add(new Wait(waiters.get(i), number, began));
        }
      }
    }
    return waits;
  }

  @Override
  public Run facts(Event event) {
    return WaitEngine.facts(event);
  }

  @Override
  public void begin(SampleListener listener) {
    lastRound = System.nanoTime();
    for (Wait wait : waits.values()) {
      wait.countedUntil = lastRound;
    }
  }

  @Override
  public long pollNanos() {
    return restNanos;
  }

  @Override
  public void poll(SampleListener listener) throws FormatException {
    long cpuNanos = Jvmti.threadCpuNanos();
    long now = System.nanoTime();
    long between = now - (now - lastRound) / 2;
    Map<Long, Wait> current = new OwnMap<>();
    for (Wait found : waitsNow(between)) {
      Wait wait = waits.get(found.thread.getId());
      if (wait != null && wait.number == found.number) {
        wait.seenAgain = true;
        countUntil(now, wait, listener);
      } else {
        wait = found;
      }
      current.put(wait.thread.getId(), wait);
    }
    for (Wait wait : waits.values()) {
      if (wait.stack.length > 0 && !wait.equals(current.get(wait.thread.getId()))) {
        countUntil(between, wait, listener);
      }
    }
    waits = current;
    lastRound = now;
    long worked = Jvmti.threadCpuNanos() - cpuNanos;
    restNanos = Math.min(LONGEST_ROUND_NANOS, Math.max(ROUND_NANOS, REST * worked));
  }

  private void countUntil(long end, Wait wait, SampleListener listener) throws FormatException {
    if (end - wait.countedUntil > 0) {
      count(wait.countedUntil, end, wait, listener);
      wait.countedUntil = end;
    }
  }

  private void count(long from, long to, Wait wait, SampleListener listener)
      throws FormatException {
    if (wait.stack.length == 0) {
      Frame[] stack = stacks.read(wait.thread);
      List<Wait> still = waitsOf(List.of(wait.thread), 0);
      if (still.isEmpty() || still.get(0).number != wait.number) {
        return;
      }
      wait.stack = stack;
    }
    listener.put(to, Event.LOCK, wait.thread.getName(), wait.stack, to - from, Sum.NONE);
  }

  /** A wait that ends after this and before the engine's stop would be counted twice. */
  @Override
  public boolean stopsFirst() {
    return true;
  }

  @Override
  public void stop(SampleListener listener) throws FormatException {
    poll(listener);
    for (Wait wait : waits.values()) {
      if (wait.hasEvent && wait.seenAgain) {
        count(
            wait.began, wait.began + Math.min(LONG_NANOS, lastRound - wait.began), wait, listener);
      }
    }
  }

  @Override
  public void forgetLines(SampleListener listener) {
    stacks.forgetLines();
  }
}
