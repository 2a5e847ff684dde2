package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run;
import dev.hotline.format.Sum;
import dev.hotline.jfr.WaitingStacks;
import dev.hotline.stack.Frame;
import dev.hotline.stack.LockClasses;
import dev.hotline.stack.Marks;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Samples the waits of virtual threads, by looking at a few in each round and weighing them up. For
 * wall time it takes those without a carrier, which no signal reaches. For locks it takes them all,
 * since an engine times a wait by the carrier, which may change.
 */
final class VirtualWaitSampler implements Sampler {
  private static final int STACKS_EACH_ROUND = 16;
  // A state is cheap to read, and few threads may be waiting for a lock.
  private static final int STATES_EACH_ROUND = 1024;
  private static final int MOST_ROUNDS_AT_ONCE = 32;
  private static final long SHORTEST_ROUND_NANOS = 5_000_000;
  private static final long UNUSED_ROUND_NANOS = 50_000_000;
  // The share of one core to which it keeps, by resting for longer.
  private static final double CORE_FOR_WALL = 0.04;
  private static final double CORE_FOR_LOCKS = 0.02;
  // The frames of a lock are among so many of the innermost.
  private static final int NEAR = 16;
  private static final String HIDDEN =
      "the waits of some virtual threads are missing, since the JDK does not list them; leave out"
          + " -Djdk.trackAllThreads=false, or else use JDK 21 or 25";

  private final SplittableRandom random = new SplittableRandom(System.nanoTime());
  private final VirtualThreads threads = new VirtualThreads(random);
  private final StackReader stacks = new StackReader();
  private long wallNanos;
  private boolean samplesLocks;
  private long roundNanos = Long.MAX_VALUE;
  private long restNanos = SHORTEST_ROUND_NANOS;
  private long lastRound;
  private long lastCpuNanos;
  private double beatNanos;
  private double lockChance = 1;
  private int stacksWanted;
  private int lockWaiters;
  private int lockStacks;

  VirtualWaitSampler(List<SamplingRequest> requests) {
    for (SamplingRequest request : requests) {
      if (request.event().event() == Event.WALL) {
        wallNanos = request.intervalNanos();
      } else {
        samplesLocks = true;
      }
      roundNanos = Math.min(roundNanos, Math.max(SHORTEST_ROUND_NANOS, request.intervalNanos()));
    }
  }

  @Override
  public Run facts(Event event) {
    return WaitEngine.facts(event);
  }

  @Override
  public void begin(SampleListener listener) {
    lastRound = System.nanoTime();
  }

  @Override
  public long pollNanos() {
    return restNanos;
  }

  @Override
  public void poll(SampleListener listener) {
    long now = System.nanoTime();
    long span = now - lastRound;
    lastRound = now;
    if (!threads.exist()) {
      restNanos = UNUSED_ROUND_NANOS;
      return;
    }
    // After a stall it picks more, or a few threads would stand for much of the recording.
    int rounds = (int) Math.max(1, Math.min(MOST_ROUNDS_AT_ONCE, span / restNanos));
    stacksWanted = rounds * STACKS_EACH_ROUND;
    if (wallNanos > 0) {
      double intervals = (double) span / (double) wallNanos;
      threads.pick(stacksWanted, (it, many) -> sampleWall(it, intervals * (double) many, listener));
    }
    if (samplesLocks) {
      lockChance = Math.min(1, stacksWanted / (lockWaiters + 1.0));
      lockWaiters = 0;
      lockStacks = 0;
      threads.pick(
          STATES_EACH_ROUND, (it, many) -> sampleLock(it, (double) span * (double) many, listener));
    }
    pace();
  }

  /**
   * It follows its cost slowly, since the few threads of one round stand for all the rest before.
   */
  private void pace() {
    double core = (wallNanos > 0 ? CORE_FOR_WALL : 0) + (samplesLocks ? CORE_FOR_LOCKS : 0);
    long cpuNanos = Jvmti.threadCpuNanos();
    double due = (double) (cpuNanos - lastCpuNanos) / core;
    lastCpuNanos = cpuNanos;
    double beat = Math.max((double) roundNanos, beatNanos);
    beatNanos = beat + (Math.min(due, 2 * beat) - beat) / 16;
    // A steady beat could keep meeting the same part of periodic work.
    restNanos = (long) (beat * (0.75 + random.nextDouble() / 2));
  }

  private void sampleWall(Thread thread, double intervals, SampleListener listener) {
    if (threads.isMounted(thread)) {
      return;
    }
    Frame[] stack = read(thread);
    // It may have been mounted meanwhile. If not, only a monitor stops it outside the JDK's
    // parking.
    if (isParked(stack) || (!threads.isMounted(thread) && stack.length > 0)) {
      Thread.State state = thread.getState();
      Frame detail =
          state == Thread.State.RUNNABLE
              ? Marks.RUNNABLE
              : !isParked(stack) || state == Thread.State.BLOCKED ? Marks.MONITOR : null;
      offer(Event.WALL, thread, marked(stack, Marks.UNMOUNTED, detail), intervals, listener);
    }
  }

  private void sampleLock(Thread thread, double nanos, SampleListener listener) {
    if (!LongWaitSampler.waitsForLock(thread)) {
      return;
    }
    lockWaiters++;
    double chance = lockChance;
    if (random.nextDouble() >= chance) {
      return;
    }
    // There are far more than in the last round.
    if (++lockStacks % (2 * stacksWanted) == 0) {
      lockChance /= 2;
    }
    boolean mounted = threads.isMounted(thread);
    Frame[] stack = read(thread);
    // The wait may have ended meanwhile.
    boolean atLock = isParked(stack) && isInLock(stack);
    if (atLock || (isAtMonitor(stack) && thread.getState() == Thread.State.BLOCKED)) {
      Frame mark = mounted && threads.isMounted(thread) ? Marks.PINNED : Marks.UNMOUNTED;
      Frame detail = atLock ? null : Marks.MONITOR;
      offer(Event.LOCK, thread, marked(stack, mark, detail), nanos / chance, listener);
    }
  }

  private Frame[] read(Thread thread) {
    try {
      return stacks.read(thread);
    } catch (FormatException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isParked(Frame[] stack) {
    String top = stack.length == 0 ? "" : stack[0].method().className();
    return top.equals("java.lang.VirtualThread")
        || top.equals("jdk.internal.vm.Continuation")
        || top.equals("jdk.internal.misc.Unsafe")
        || top.equals("java.lang.Object");
  }

  /** One that has been notified has yet to enter the monitor again. */
  private static boolean isAtMonitor(Frame[] stack) {
    return stack.length > 0 && (!isParked(stack) || stack[0].method().name().equals("wait0"));
  }

  private static boolean isInLock(Frame[] stack) {
    for (int i = 0; i < Math.min(NEAR, stack.length); i++) {
      if (LockClasses.has(stack[i].method().className())) {
        return true;
      }
    }
    return false;
  }

  /** It is null for a thread of the JDK's own, such as a poller of sockets. */
  private static Frame @Nullable [] marked(Frame[] stack, Frame mark, @Nullable Frame detail) {
    if (!WaitingStacks.hasProgram(stack)) {
      return null;
    }
    int marks = detail == null ? 2 : 3;
    Frame[] marked = new Frame[marks + stack.length];
    marked[0] = Marks.WAITING;
    marked[1] = mark;
    if (detail != null) {
      marked[2] = detail;
    }
    System.arraycopy(stack, 0, marked, marks, stack.length);
    return marked;
  }

  private void offer(
      Event event,
      Thread thread,
      Frame @Nullable [] stack,
      double weight,
      SampleListener listener) {
    long whole = (long) (weight + random.nextDouble());
    if (stack != null && whole > 0) {
      String name = thread.getName();
      listener.offer(lastRound, event, name.isEmpty() ? "virtual" : name, stack, whole, Sum.NONE);
    }
  }

  @Override
  public void forgetLines(SampleListener listener) {
    stacks.forgetLines();
  }

  @Override
  public List<String> warnings() {
    return threads.areHidden() ? List.of(HIDDEN) : List.of();
  }

  @Override
  public void stop(SampleListener listener) {}
}
