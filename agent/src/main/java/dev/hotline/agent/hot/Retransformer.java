package dev.hotline.agent.hot;

import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.Threads;
import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Retransforms classes, but never one that would be left with a stranded frame.
 *
 * <p>A frame that is running when its class is retransformed stays in the interpreter until it
 * returns. That costs little unless its method may go round for long, so a class is safe when each
 * such frame of it, on every stack, has been seen to return and return again.
 */
public final class Retransformer {
  private final ClassAccess access;

  private final long patienceNanos;
  private boolean mendsParameters;

  /** One that watches the stacks for up to half a second. */
  public Retransformer(ClassAccess access) {
    this(access, TimeUnit.MILLISECONDS.toNanos(500));
  }

  /** The shorter the patience, the shorter the calls that may be left to the interpreter. */
  Retransformer(ClassAccess access, long patienceNanos) {
    this.access = access;
    this.patienceNanos = patienceNanos;
  }

  /** For one whose transformer gives a class back the names of its parameters. */
  public static Retransformer mendingParameters(ClassAccess access) {
    Retransformer retransformer = new Retransformer(access);
    retransformer.mendsParameters = true;
    return retransformer;
  }

  /**
   * Retransforms those of the classes that are safe now, and returns their names.
   *
   * @param enough whether it need not wait for more than these classes to prove safe
   */
  public Set<String> retransformSafely(Set<String> classNames, Predicate<Set<String>> enough) {
    try (ClassSummaries summaries = new ClassSummaries(access)) {
      return retransformSafely(classNames, enough, summaries);
    }
  }

  Set<String> retransformSafely(
      Set<String> classNames, Predicate<Set<String>> enough, ClassSummaries summaries) {
    boolean blind = hasVirtualThreads();
    Set<String> eligible = OwnMap.set(classNames);
    eligible.removeIf(name -> !isEligible(summaries.named(name), summaries, blind));
    if (eligible.isEmpty()) {
      return eligible;
    }
    FrameWatch watch =
        new FrameWatch(
            frame -> eligible.contains(frame.getClassName()) && mayLoop(frame, summaries));
    Set<String> safe =
        without(
            eligible,
            watch.lingering(
                patienceNanos, in -> in.isEmpty() || enough.test(without(eligible, in))));
    List<Class<?>> classes = new ArrayList<>();
    safe.forEach(name -> classes.addAll(summaries.named(name)));
    // In one call, since each stops the program, and what was seen on the stacks grows stale.
    return classes.isEmpty() || retransform(classes) ? safe : Set.of();
  }

  private boolean isEligible(List<Class<?>> classes, ClassSummaries summaries, boolean blind) {
    for (Class<?> type : classes) {
      // Nearly all compiled code depends on Object.
      if (type == Object.class
          || !access.isModifiable(type)
          || isFragile(type, summaries)
          || (blind && summaries.of(type).mayLoop())) {
        return false;
      }
    }
    return !classes.isEmpty();
  }

  /** Those of the classes that this JVM would damage, whatever is running. */
  public Set<String> fragileOf(Set<String> classNames) {
    Set<String> fragile = OwnMap.set(classNames);
    if (!fragile.isEmpty()) {
      try (ClassSummaries summaries = new ClassSummaries(access)) {
        fragile.removeIf(
            name -> summaries.named(name).stream().noneMatch(type -> isFragile(type, summaries)));
      }
    }
    return fragile;
  }

  private boolean isFragile(Class<?> type, ClassSummaries summaries) {
    int feature = Runtime.version().feature();
    return mendsParameters
        ? summaries.of(type).isBeyondMendingOn(feature)
        : summaries.of(type).isFragileOn(feature);
  }

  private static boolean mayLoop(StackTraceElement frame, ClassSummaries summaries) {
    for (Class<?> type : summaries.named(frame.getClassName())) {
      if (summaries.of(type).mayLoop(frame.getMethodName())) {
        return true;
      }
    }
    return false;
  }

  /** Their stacks cannot be listed. The JDK starts a helper thread with the first of them. */
  private static boolean hasVirtualThreads() {
    for (Thread thread : Threads.all()) {
      if (thread.getName().startsWith("VirtualThread-")
          || thread.getClass().getName().equals("jdk.internal.misc.CarrierThread")) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> without(Set<String> all, Set<String> some) {
    Set<String> rest = OwnMap.set(all);
    rest.removeAll(some);
    return rest;
  }

  /**
   * Retransforms a class that never runs. In a JVM that has not been recording what its code
   * depends on, the first retransformation discards all of it, and this one strands nothing.
   */
  boolean retransformBystander() {
    return retransform(List.of(Bystander.class));
  }

  private boolean retransform(List<Class<?>> classes) {
    return access.retransform(classes.toArray(new Class<?>[0]));
  }

  private static final class Bystander {}
}
