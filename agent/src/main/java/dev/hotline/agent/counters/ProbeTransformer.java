package dev.hotline.agent.counters;

import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Method;
import dev.hotline.util.Failures;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import net.bytebuddy.dynamic.ClassFileLocator;
import org.jspecify.annotations.Nullable;

/** Adds probes to the wanted classes as the JVM loads or retransforms them. It never fails one. */
final class ProbeTransformer implements ClassFileTransformer {
  private static final List<String> OURS =
      List.of(
          "dev.hotline.agent.",
          "dev.hotline.format.",
          "dev.hotline.jfr.",
          "dev.hotline.stack.",
          "dev.hotline.util.",
          "dev.hotline.shaded.",
          CountersInjector.NAME);

  // What runs before a thread has found its counters, and what changes the current thread.
  private static final Set<String> NEEDED =
      Set.of(
          "java.lang.Object",
          "java.lang.Thread",
          "java.lang.ThreadLocal",
          "java.lang.VirtualThread",
          "java.lang.ref.Reference",
          "java.lang.ref.WeakReference",
          "jdk.internal.vm.Continuation",
          "jdk.internal.misc.CarrierThreadLocal",
          "jdk.internal.misc.TerminatingThreadLocal");

  private final CounterManager manager;
  private final CountedMethods counted;
  private final Predicate<String> classes;
  private final Predicate<Method> methods;
  private final LongSupplier sinceNanos;
  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Set<String> probed = ConcurrentHashMap.newKeySet();

  /** {@code sinceNanos} gives the time to record for a class that was loaded earlier. */
  ProbeTransformer(
      CounterManager manager,
      CountedMethods counted,
      Predicate<String> classes,
      Predicate<Method> methods,
      LongSupplier sinceNanos) {
    this.manager = manager;
    this.counted = counted;
    this.classes = classes;
    this.methods = methods;
    this.sinceNanos = sinceNanos;
  }

  /**
   * Loads what rewriting needs, since a class that is first needed while it is being loaded fails.
   */
  void warmUp() {
    String sample = FlowGraph.class.getName();
    admits(sample);
    CountedMethods rehearsal = new CountedMethods(manager);
    CountedMethods.Entry entry = rehearsal.open(0, 0);
    new ClassProber(sample, method -> true, entry)
        .rewrite(ClassFileLocator.ForClassLoader.read(FlowGraph.class));
    entry.commit();
    rehearsal.changes();
    manager.setCounting(manager.setCounting(false));
  }

  /** Whether a class is wanted and may be counted. One that is wanted and may not be is named. */
  boolean admits(String className) {
    if (!classes.test(className)) {
      return false;
    }
    for (String prefix : OURS) {
      if (className.startsWith(prefix)) {
        return false;
      }
    }
    int nested = className.indexOf('$');
    if (NEEDED.contains(nested < 0 ? className : className.substring(0, nested))) {
      seen.add(className);
      counted.skip(
          className, "not counted, since the counters themselves need it; count its callers");
      return false;
    }
    return true;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    // This is the program's thread, and what we run on it is not the program's work.
    boolean counting = manager.setCounting(false);
    try {
      String name = internalName == null ? "" : internalName.replace('/', '.');
      return !name.isEmpty() && admits(name) ? rewrite(name, classFile, loaded != null) : null;
    } finally {
      manager.setCounting(counting);
    }
  }

  private byte @Nullable [] rewrite(String name, byte[] classFile, boolean ranBefore) {
    seen.add(name);
    try {
      CountedMethods.Entry entry =
          counted.open(
              new ClassBytes(name, classFile).hash(), ranBefore ? sinceNanos.getAsLong() : 0);
      byte[] rewritten = new ClassProber(name, methods, entry).rewrite(classFile);
      counted.withdraw(name);
      if (!entry.commit()) {
        return null;
      }
      probed.add(name);
      return rewritten;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      counted.skip(
          name,
          "not counted, since its class file could not be rewritten ("
              + Failures.describe(e)
              + "); report it");
      return null;
    }
  }

  /** The wanted classes that have come by, whatever became of them. */
  Set<String> seen() {
    return seen;
  }

  /** The classes that have probes. */
  Set<String> probed() {
    return probed;
  }
}
