package dev.hotline.agent.hot;

import dev.hotline.agent.host.Threads;
import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Watches the threads' stacks for frames that do not return. A stack trace does not tell one call
 * from the next, so the only proof that a frame returns is a look at its thread that misses it.
 */
final class FrameWatch {
  private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(200);
  private static final int LOOKS_PER_CENSUS = 200;

  // One return could be the end of a long call, with the next one just begun.
  private static final int RETURNS = 2;

  // The JVM's default limit. A trace this long may lack its outer frames.
  private static final int MAX_DEPTH = 1024;

  private final Predicate<StackTraceElement> matters;

  // By thread and class, the outermost frame that matters. When that returns, all within it have.
  private final Map<Thread, Map<String, List<String>>> held = new OwnMap<>();

  // The frames of the first look that have not been seen to return.
  private final Map<Thread, Set<String>> unbroken = new OwnMap<>();

  private final Map<List<String>, Integer> returns = new OwnMap<>();

  FrameWatch(Predicate<StackTraceElement> matters) {
    this.matters = matters;
  }

  /**
   * The classes that have a frame on some stack that has not been seen to return.
   *
   * @param tolerable whether an answer is good enough to stop watching early
   */
  Set<String> lingering(long patienceNanos, Predicate<Set<String>> tolerable) {
    long deadline = System.nanoTime() + patienceNanos;
    lookAtAll();
    held.forEach((thread, frames) -> unbroken.put(thread, OwnMap.set(frames.keySet())));
    while (!tolerable.test(doubtful()) && System.nanoTime() - deadline < 0) {
      // A look at all threads stops them all, so most looks are at those in doubt.
      List<Thread> watched = new ArrayList<>(held.keySet());
      watched.removeIf(thread -> doubtfulOn(thread).isEmpty());
      for (int look = 0; look < LOOKS_PER_CENSUS && System.nanoTime() - deadline < 0; look++) {
        Threads.park(PAUSE_NANOS * watched.size());
        for (int i = 0; i < watched.size() && System.nanoTime() - deadline < 0; i++) {
          note(watched.get(i), watched.get(i).getStackTrace(), false);
        }
        if (tolerable.test(doubtful()) && look >= RETURNS) {
          break;
        }
      }
      lookAtAll();
    }
    return doubtful();
  }

  private void lookAtAll() {
    Map<Thread, StackTraceElement[]> all = Thread.getAllStackTraces();
    held.keySet().retainAll(all.keySet());
    all.remove(Thread.currentThread());
    all.forEach((thread, trace) -> note(thread, trace, true));
  }

  private void note(Thread thread, StackTraceElement[] trace, boolean whole) {
    if (!whole && trace.length >= MAX_DEPTH) {
      return;
    }
    Map<String, List<String>> now = outermost(trace);
    Map<String, List<String>> before = now.isEmpty() ? held.remove(thread) : held.put(thread, now);
    if (before != null) {
      before.forEach(
          (className, frame) -> {
            if (!frame.equals(now.get(className))) {
              returns.merge(frame, 1, Integer::sum);
              unbroken.computeIfAbsent(thread, t -> OwnMap.set()).remove(className);
            }
          });
    }
  }

  /** A frame is known by its method and the call sites that lead to it. */
  private Map<String, List<String>> outermost(StackTraceElement[] trace) {
    Map<String, List<String>> frames = new OwnMap<>();
    for (int i = trace.length - 1; i >= 0; i--) {
      if (!frames.containsKey(trace[i].getClassName()) && matters.test(trace[i])) {
        List<String> path = new ArrayList<>();
        for (int outer = i; outer < trace.length; outer++) {
          // The two ways to look disagree on whether the JVM's hidden frames are shown.
          if (outer == i || !isPlumbing(trace[outer])) {
            path.add(nameOf(trace[outer]) + (outer == i ? "" : ":" + trace[outer].getLineNumber()));
          }
        }
        frames.put(trace[i].getClassName(), path);
      }
    }
    return frames;
  }

  private static String nameOf(StackTraceElement frame) {
    return frame.getClassName() + "." + frame.getMethodName();
  }

  private static boolean isPlumbing(StackTraceElement frame) {
    return frame.getLineNumber() < 0 || "java.base".equals(frame.getModuleName());
  }

  private Set<String> doubtful() {
    Set<String> classes = OwnMap.set();
    held.keySet().forEach(thread -> classes.addAll(doubtfulOn(thread)));
    return classes;
  }

  private Set<String> doubtfulOn(Thread thread) {
    Set<String> classes = OwnMap.set();
    held.getOrDefault(thread, Map.of())
        .forEach(
            (className, frame) -> {
              if (returns.getOrDefault(frame, 0) < RETURNS
                  || unbroken.getOrDefault(thread, Set.of()).contains(className)) {
                classes.add(className);
              }
            });
    return classes;
  }
}
