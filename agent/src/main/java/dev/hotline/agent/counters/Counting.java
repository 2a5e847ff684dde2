package dev.hotline.agent.counters;

import dev.hotline.agent.code.LoadedClasses;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.hot.Retransformer;
import dev.hotline.format.Counts;
import dev.hotline.format.Window;
import dev.hotline.util.Failures;
import dev.hotline.util.Glob;
import java.lang.instrument.Instrumentation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Counts for one recording. A class that is loaded later gets its probes as it loads, and one that
 * is loaded already gets them when that strands none of its frames, for which a thread of ours
 * waits.
 */
public final class Counting {
  private static final long FIRST_RETRY_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long LAST_RETRY_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final int RESTORE_TRIES = 3;

  private final Instrumentation instrumentation;
  private final Retransformer retransformer;
  private final CountedMethods counted;
  private final ProbeTransformer transformer;
  private final @Nullable HotMethods hot;
  private final Set<String> due = ConcurrentHashMap.newKeySet();
  private final Thread worker = Threads.daemon("counters", this::work);
  private Runnable beforeChange = () -> {};
  private Runnable afterChange = () -> {};
  private volatile long startNanos;
  private volatile boolean late;
  private volatile boolean stopped;

  /**
   * Prepares to count.
   *
   * @param patterns over class names; with none, the hot methods are counted
   */
  public Counting(
      Instrumentation instrumentation,
      CounterManager manager,
      List<Glob> patterns,
      long intervalNanos) {
    this.instrumentation = instrumentation;
    this.retransformer = new Retransformer(new ClassAccess(instrumentation));
    this.counted = new CountedMethods(manager);
    HotMethods methods = patterns.isEmpty() ? new HotMethods(intervalNanos) : null;
    this.hot = methods;
    this.transformer =
        new ProbeTransformer(
            manager,
            counted,
            methods == null ? name -> matches(patterns, name) : methods::hasClass,
            methods == null ? method -> true : methods::has,
            () -> late ? Math.max(1, System.nanoTime() - startNanos) : 0);
    transformer.warmUp();
  }

  private static boolean matches(List<Glob> patterns, String className) {
    for (Glob pattern : patterns) {
      if (pattern.matches(className)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Begins. Unless the program has {@code begun}, the classes loaded so far have probes on return.
   *
   * @param before runs before classes of the running program may get probes
   * @param after runs when some of them have
   */
  public void start(long recordingStartNanos, boolean begun, Runnable before, Runnable after) {
    startNanos = recordingStartNanos;
    late = begun;
    instrumentation.addTransformer(transformer, true);
    if (!begun) {
      catchUp();
    }
    late = true;
    beforeChange = before;
    afterChange = after;
    worker.start();
  }

  /** Shows a window to the hot filter, on the organizer's thread. */
  public void observe(Window window) {
    if (hot != null && due.addAll(hot.observe(window))) {
      LockSupport.unpark(worker);
    }
  }

  private void work() {
    try {
      for (long rest = FIRST_RETRY_NANOS; !stopped; rest = Math.min(2 * rest, LAST_RETRY_NANOS)) {
        catchUp();
        Threads.park(rest);
      }
    } catch (Throwable e) {
      counted.skip(
          "classes that were loaded before",
          "not counted: " + Failures.describe(e) + "; count from the JVM's start");
    }
  }

  /** The JVM does not show us the classes that are loaded while we rewrite another, so we look. */
  private void catchUp() {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = type.getName();
      if (!transformer.seen().contains(name)
          && instrumentation.isModifiableClass(type)
          && transformer.admits(name)) {
        due.add(name);
      }
    }
    Set<String> wanted = new HashSet<>(due);
    due.removeAll(wanted);
    wanted.removeIf(name -> !transformer.admits(name));
    if (!wanted.isEmpty()) {
      beforeChange.run();
    }
    if (wanted.removeAll(retransformer.retransformSafely(wanted, safe -> false))) {
      afterChange.run();
    }
    explain(
        wanted, "not counted, since changing it now", "count it from the JVM's start, by its name");
    due.addAll(wanted);
  }

  /** Names the classes that could not be retransformed. */
  private void explain(Set<String> classNames, String outcome, String remedy) {
    Set<String> fragile = retransformer.fragileOf(classNames);
    for (String name : classNames) {
      String harm =
          fragile.contains(name)
              ? "could make this JVM lose its parameter names or its components' annotations"
              : "could leave a running loop in the interpreter";
      counted.skip(name, outcome + " " + harm + "; " + remedy);
    }
  }

  /** What has changed since the last call. */
  public Counts changes() {
    return counted.changes();
  }

  /** Stops adding probes. With {@code restore}, takes them out again wherever that is safe. */
  public void stop(boolean restore) {
    stopped = true;
    LockSupport.unpark(worker);
    if (restore) {
      Threads.join(worker, LAST_RETRY_NANOS);
    }
    instrumentation.removeTransformer(transformer);
    Set<String> left = new HashSet<>(restore ? transformer.probed() : Set.of());
    if (!left.isEmpty()) {
      LoadedClasses loaded = new LoadedClasses(instrumentation.getAllLoadedClasses());
      left.removeIf(name -> loaded.named(name).isEmpty());
    }
    for (int tries = 0; tries < RESTORE_TRIES && !left.isEmpty(); tries++) {
      left.removeAll(retransformer.retransformSafely(left, safe -> false));
    }
    explain(
        left,
        "still has its probes, since taking them out",
        "restart the program to be rid of them");
  }
}
