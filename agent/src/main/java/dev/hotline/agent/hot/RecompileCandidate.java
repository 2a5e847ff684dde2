package dev.hotline.agent.hot;

import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.OwnMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A piece of hot, coarse code, and the classes by way of which the JVM might discard it. */
final class RecompileCandidate {
  private static final int MAX_METHODS = 32;
  private static final int MAX_CLASSES = 8;
  private static final long FIRST_REST_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** What is tried, in turn. Much other code depends on the JDK's classes, so they come last. */
  private enum Step {
    SAMPLED,
    CALLED,
    OF_THE_JDK
  }

  private final Method compiled;
  private final int steps;
  private final Set<Method> methods = OwnMap.set();
  private final Set<String> tried = OwnMap.set();
  private int step;
  private int rounds;
  private long restsUntil = System.nanoTime();

  /** With {@code sparing}, the JDK's classes are left alone. */
  RecompileCandidate(Method compiled, boolean sparing) {
    this.steps = sparing ? Step.OF_THE_JDK.ordinal() : Step.values().length;
    this.compiled = compiled;
    methods.add(compiled);
  }

  /** Notes the methods that a sample shows to be inlined. */
  synchronized void add(StackTree stacks, int stack) {
    for (int s = stack; s != stacks.physical(stack); s = stacks.caller(s)) {
      if (methods.size() < MAX_METHODS) {
        methods.add(stacks.frame(s).method());
      }
    }
  }

  /** Whether every step has failed lately. */
  synchronized boolean rests() {
    return System.nanoTime() - restsUntil < 0;
  }

  synchronized boolean isFresh() {
    return rounds == 0;
  }

  /** The classes to try next. After the last step it rests, twice as long each time. */
  Set<String> nextClasses(ClassSummaries summaries) {
    Step now;
    List<Method> sampled;
    synchronized (this) {
      now = Step.values()[step];
      sampled = List.copyOf(methods);
      step = (step + 1) % steps;
      if (step == 0) {
        restsUntil = System.nanoTime() + (FIRST_REST_NANOS << Math.min(rounds++, 16));
      }
    }
    Set<String> known = OwnMap.set();
    sampled.forEach(method -> known.add(method.className()));
    Set<String> offered = OwnMap.set(known);
    if (now != Step.SAMPLED) {
      // Coarse code has no record of a callee that has no safepoint.
      offered.addAll(summaries.calledBy(sampled));
    }
    Set<String> classes = OwnMap.set();
    for (String name : offered) {
      boolean jdk = !name.equals(compiled.className()) && isOfTheJdk(summaries.named(name));
      Step its = jdk ? Step.OF_THE_JDK : known.contains(name) ? Step.SAMPLED : Step.CALLED;
      if (its == now && !tried.contains(name) && classes.size() < MAX_CLASSES) {
        classes.add(name);
      }
    }
    return classes;
  }

  /** If the code runs on after these were retransformed, they are not worth a second try. */
  void retransformed(Set<String> classes) {
    tried.addAll(classes);
  }

  static boolean isNamedLikeTheJdk(String className) {
    return className.startsWith("java.")
        || className.startsWith("jdk.")
        || className.startsWith("sun.");
  }

  private static boolean isOfTheJdk(List<Class<?>> classes) {
    return classes.isEmpty() || classes.get(0).getClassLoader() == null;
  }
}
