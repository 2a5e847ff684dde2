package dev.hotline.agent.counters;

import dev.hotline.stack.ThreadRole;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's counters: an array for each handle, which only that thread writes, so that a plain
 * increment is exact.
 *
 * <p>{@link CountersInjector} copies this class into {@code java.lang}, where code of every loader
 * and module can see it. So it names no other class of ours, and its state is static. It may call
 * JDK classes that are being counted only while its thread is paused.
 */
public final class ThreadCounters
    implements IntSupplier, IntUnaryOperator, Supplier<long[][]>, Runnable {
  static final int LANE_COUNT = 1024;
  private static final int PAGE_BITS = 7;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  // A cache line, so that two threads' arrays never share one when the collector packs them.
  private static final int PADDING = 8;

  private static final long[][][] NO_PAGES = new long[0][][];
  private static final ThreadCounters NOBODY = new ThreadCounters(null);
  private static final ThreadLocal<ThreadCounters> MINE = new ThreadLocal<>();

  // Most threads are found here by their ids, faster than by a ThreadLocal and all by one path.
  private static final ThreadCounters[] LANES = new ThreadCounters[LANE_COUNT];
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

  // These are guarded by THREADS.
  private static final IdentityHashMap<Thread, ThreadCounters> THREADS = new IdentityHashMap<>();
  private static long[][] ofEndedThreads = new long[0][];
  private static int sweepAt = 64;

  // Written under LANES, so that a thread which is loading a class never waits for a sweep.
  private static volatile int handles;

  private static long[] discarded = new long[0];

  // Loads what is used under the lock, for which a thread may wait while it loads a class.
  static {
    Arrays.fill(LANES, NOBODY);
    ThreadCounters rehearsal = new ThreadCounters(Thread.currentThread());
    THREADS.put(Thread.currentThread(), rehearsal);
    sweep();
    rehearsal.install(0, new long[0]);
    rehearsal.install(0, new long[0]);
    rehearsal.addTo(new long[1][]);
    THREADS.clear();
  }

  private @Nullable Thread owner;
  private @Nullable Thread active;
  private long[][][] pages = NO_PAGES;

  // A running method may still count into an array that has been replaced by a larger one.
  private @Nullable List<Object[]> outgrown;

  /** Becomes the JDK's own annotation of this name. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface ForceInline {}

  /** Becomes the JDK's own annotation of this name. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface DontInline {}

  /** Becomes the JDK's own class of this name. Here it can read a thread's id alone. */
  @SuppressWarnings("unused")
  static final class Unsafe {
    static Unsafe getUnsafe() {
      return new Unsafe();
    }

    long objectFieldOffset(Class<?> type, String field) {
      return 0;
    }

    long getLong(Object thread, long offset) {
      return ((Thread) thread).getId();
    }
  }

  private ThreadCounters(@Nullable Thread owner) {
    this.owner = owner;
  }

  /**
   * The calling thread's array for a handle, of at least this size. Counted methods begin with it.
   */
  @ForceInline
  public static long[] of(int handle, int size) {
    Thread thread = Thread.currentThread();
    ThreadCounters cells = LANES[laneOf(thread)];
    if (cells.active != thread) {
      cells = inNoLane(thread);
    }
    long[][][] pages = cells.pages;
    if (handle >> PAGE_BITS < pages.length) {
      long[][] page = pages[handle >> PAGE_BITS];
      long[] counts = page == null ? null : page[handle & (PAGE_SIZE - 1)];
      if (counts != null && counts.length >= size) {
        return counts;
      }
    }
    return cells.allocate(handle, size);
  }

  /** Counts a call, unless it is within another. The second counter says how many are under way. */
  @ForceInline
  public static long[] enter(int handle) {
    long[] counts = of(handle, 2);
    if (counts[1]++ == 0) {
      counts[0]++;
    }
    return counts;
  }

  /** Takes what {@link #enter} gave, however the call ends. */
  @ForceInline
  public static void leave(long[] counts) {
    counts[1]--;
  }

  /** A subclass may override {@code getId} with code that is being counted. */
  @ForceInline
  private static int laneOf(Thread thread) {
    return (int) UNSAFE.getLong(thread, THREAD_ID) & (LANES.length - 1);
  }

  @DontInline
  private static ThreadCounters inNoLane(Thread thread) {
    ThreadCounters cells = MINE.get();
    if (cells == null || (cells.owner == null && cells != NOBODY)) {
      cells = enrol(thread);
    }
    return cells.active == thread ? cells : NOBODY;
  }

  private static ThreadCounters enrol(Thread thread) {
    MINE.set(NOBODY);
    ThreadCounters cells = null;
    try {
      cells = thread.getName().startsWith(ThreadRole.AGENT_PREFIX) ? NOBODY : register(thread);
      return cells;
    } finally {
      MINE.set(cells);
    }
  }

  private static ThreadCounters register(Thread thread) {
    synchronized (THREADS) {
      // Some pools clear their threads' locals between tasks.
      ThreadCounters cells = THREADS.get(thread);
      if (cells == null) {
        if (THREADS.size() >= sweepAt) {
          sweep();
        }
        cells = new ThreadCounters(thread);
        THREADS.put(thread, cells);
        if (LANES[laneOf(thread)] == NOBODY) {
          LANES[laneOf(thread)] = cells;
        }
      }
      cells.active = thread;
      return cells;
    }
  }

  private boolean hasEnded() {
    return owner != null && owner.getState() == Thread.State.TERMINATED && !owner.isAlive();
  }

  /** Folds the counts of ended threads into one set, so that memory follows the live ones. */
  private static void sweep() {
    for (Iterator<ThreadCounters> all = THREADS.values().iterator(); all.hasNext(); ) {
      ThreadCounters cells = all.next();
      if (cells.hasEnded()) {
        ofEndedThreads = cells.addTo(ofEndedThreads);
        all.remove();
        if (cells.owner != null && LANES[laneOf(cells.owner)] == cells) {
          LANES[laneOf(cells.owner)] = NOBODY;
        }
      }
    }
    sweepAt = Math.max(64, 2 * THREADS.size());
  }

  @DontInline
  private long[] allocate(int handle, int size) {
    if (this == NOBODY) {
      long[] sink = discarded;
      if (sink.length < size) {
        sink = new long[2 * size];
        discarded = sink;
      }
      return sink;
    }
    active = null;
    try {
      return install(handle, new long[size + PADDING]);
    } finally {
      active = owner;
    }
  }

  private synchronized long[] install(int handle, long[] counts) {
    int number = handle >> PAGE_BITS;
    if (number >= pages.length) {
      pages = Arrays.copyOf(pages, number + 1);
    }
    if (pages[number] == null) {
      pages[number] = new long[PAGE_SIZE][];
    }
    long[] smaller = pages[number][handle & (PAGE_SIZE - 1)];
    if (smaller != null) {
      outgrown = outgrown == null ? new ArrayList<>() : outgrown;
      outgrown.add(new Object[] {handle, smaller});
    }
    pages[number][handle & (PAGE_SIZE - 1)] = counts;
    return counts;
  }

  private synchronized long[][] addTo(long[][] sums) {
    long[][] all = sums.length < handles ? Arrays.copyOf(sums, handles) : sums;
    for (int handle = 0; handle < Math.min(all.length, pages.length << PAGE_BITS); handle++) {
      long[][] page = pages[handle >> PAGE_BITS];
      if (page == null) {
        handle += PAGE_SIZE - 1;
      } else {
        add(page[handle & (PAGE_SIZE - 1)], all, handle);
      }
    }
    for (int i = 0; outgrown != null && i < outgrown.size(); i++) {
      Object[] old = outgrown.get(i);
      add((long[]) old[1], all, (Integer) old[0]);
    }
    return all;
  }

  private static void add(long @Nullable [] live, long[][] sums, int handle) {
    if (live != null) {
      // In one go, since their thread may be counting, and lines are derived from differences.
      long[] counts = live.clone();
      long[] sum = sums[handle] == null ? new long[0] : sums[handle];
      sum = sum.length < counts.length ? Arrays.copyOf(sum, counts.length) : sum;
      for (int i = 0; i < counts.length; i++) {
        sum[i] += counts[i];
      }
      sums[handle] = sum;
    }
  }

  /**
   * How the agent reaches a copy of this class in another loader. A method handle would load
   * classes at its 128th call, and fail the program if that came while one of them is being loaded.
   */
  public static ThreadCounters access() {
    return NOBODY;
  }

  /** A number that no other handle has had in this JVM. */
  @Override
  public int getAsInt() {
    synchronized (LANES) {
      int handle = handles;
      handles = handle + 1;
      return handle;
    }
  }

  /** The counts of all threads together, by handle. One that no thread has used has null. */
  @Override
  public long[][] get() {
    boolean counting = setCounting(false);
    try {
      synchronized (THREADS) {
        sweep();
        long[][] sums = new long[handles][];
        for (int handle = 0; handle < ofEndedThreads.length; handle++) {
          add(ofEndedThreads[handle], sums, handle);
        }
        for (ThreadCounters cells : THREADS.values()) {
          sums = cells.addTo(sums);
        }
        return sums;
      }
    } finally {
      setCounting(counting);
    }
  }

  /** Lets go of all counts and all threads, since this class stays in the JVM for good. */
  @Override
  public void run() {
    setCounting(false);
    synchronized (THREADS) {
      Arrays.fill(LANES, NOBODY);
      for (ThreadCounters cells : THREADS.values()) {
        cells.retire();
      }
      THREADS.clear();
      ofEndedThreads = new long[0][];
    }
  }

  /** Its thread still has it, and enrols anew if it counts again. */
  private synchronized void retire() {
    owner = null;
    active = null;
    pages = NO_PAGES;
    outgrown = null;
  }

  /** Pauses the calling thread for 0 or resumes it for 1, and returns what it did before. */
  @Override
  public int applyAsInt(int counting) {
    return setCounting(counting != 0) ? 1 : 0;
  }

  private static boolean setCounting(boolean counting) {
    Thread thread = Thread.currentThread();
    boolean was = inNoLane(thread) != NOBODY;
    ThreadCounters cells = MINE.get();
    if (cells != null && cells != NOBODY) {
      cells.active = counting ? thread : null;
    }
    return was;
  }
}
