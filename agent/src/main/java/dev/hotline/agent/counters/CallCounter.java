package dev.hotline.agent.counters;

import dev.hotline.agent.code.ClassFileFinder;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.hot.Retransformer;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Failures;
import dev.hotline.util.OwnMap;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import net.bytebuddy.dynamic.ClassFileLocator;
import org.jspecify.annotations.Nullable;

/**
 * Counts the calls of one method, in one class of any number of loaders. Calls within a call, as by
 * recursion or from one overload to another, are part of that one.
 */
public final class CallCounter implements AutoCloseable {
  private static final int TRIES = 4;

  private final Instrumentation instrumentation;
  private final OperationMethod method;
  private final boolean restores;
  private final Retransformer retransformer;
  private final CounterManager.Handle handle;
  private final ClassFileTransformer transformer = new Transformer();
  private volatile boolean stopped;
  private boolean retransformed;

  // These are guarded by the first.
  private final Map<ClassLoader, byte[]> probed = new WeakHashMap<>();
  private String probedName = "";
  private String missing = "";
  private String fault = "";

  /**
   * Begins to count, in classes that are loaded already too.
   *
   * @param restores whether the program outlives the recording, and gets its bytecode back
   */
  public CallCounter(
      Instrumentation instrumentation,
      CounterManager manager,
      OperationMethod method,
      boolean restores) {
    this.instrumentation = instrumentation;
    this.method = method;
    this.restores = restores;
    this.retransformer = Retransformer.mendingParameters(new ClassAccess(instrumentation));
    this.handle = manager.register(i -> "calls");
    handle.initialize(1);
    // A class that is first needed while another is being rewritten may fail to load.
    new CallProber((name, descriptor) -> !name.startsWith("<"), handle)
        .rewrite(ClassFileLocator.ForClassLoader.read(OperationMethod.class));
    instrumentation.addTransformer(transformer, true);
    catchUp();
  }

  private void catchUp() {
    Set<String> due = OwnMap.set();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (admits(type.getClassLoader(), type.getName()) && fileOf(type) == null && mayHave(type)) {
        due.add(type.getName());
      }
    }
    retransformed = !due.isEmpty();
    if (!retransform(due)) {
      fail(
          "changing "
              + due.iterator().next()
              + " now could "
              + (retransformer.fragileOf(due).isEmpty()
                  ? "leave a running loop in the interpreter"
                  : "make this JVM lose its parameter names or its components' annotations")
              + "; name a method of another class, or use 'hotline run'");
    }
  }

  /** A slip in the method's name must not cost the program its compiled code. */
  private boolean mayHave(Class<?> type) {
    try (ClassFileFinder files = new ClassFileFinder()) {
      byte[] file = files.read(type);
      return file.length == 0 || rewrite(type.getName(), file) != null;
    } catch (RuntimeException e) {
      return true; // The loader may decode its files.
    }
  }

  /** Takes those that it has done out of the set, and returns whether that is all of them. */
  private boolean retransform(Set<String> classNames) {
    for (int tries = 0; tries < TRIES && !classNames.isEmpty(); tries++) {
      classNames.removeAll(retransformer.retransformSafely(classNames, safe -> false));
    }
    return classNames.isEmpty();
  }

  /** The counters themselves run on the classes of the boot loader. */
  private boolean admits(@Nullable ClassLoader loader, String className) {
    return loader != null && loader != getClass().getClassLoader() && method.mayBeIn(className);
  }

  private byte @Nullable [] probe(ClassLoader loader, String className, byte[] classFile) {
    byte[] rewritten = rewrite(className, classFile);
    synchronized (probed) {
      if (rewritten == null) {
        return null;
      } else if (probedName.isEmpty() || probedName.equals(className)) {
        probedName = className;
        probed.put(loader, rewritten);
      } else {
        fail("both " + probedName + " and " + className + " have it; give the package too");
        return null;
      }
    }
    return rewritten;
  }

  private byte @Nullable [] rewrite(String className, byte[] classFile) {
    CallProber prober = new CallProber(method::is, handle);
    byte[] rewritten = prober.rewrite(classFile);
    if (rewritten == null) {
      String others =
          prober.others().isEmpty() ? "" : ", or choose from " + String.join(", ", prober.others());
      synchronized (probed) {
        missing =
            className
                + " has no code for "
                + method.member()
                + "; name the class that implements it"
                + others;
      }
    }
    return rewritten;
  }

  private void fail(String reason) {
    synchronized (probed) {
      fault = reason;
    }
  }

  /** The calls so far. */
  public long calls() {
    return handle.get(0);
  }

  /** Whether it has changed a class that had been running. */
  public boolean hasRetransformed() {
    return retransformed;
  }

  /** What it counts, where it has found that, and what is wrong. */
  public Run facts() {
    synchronized (probed) {
      return new Run()
          .with(Fact.PER, method)
          .with(Fact.PER_CLASS, probedName)
          .with(Fact.PER_FAULT, fault.isEmpty() && probedName.isEmpty() ? missing : fault);
    }
  }

  /** The class file with its probes, which is the one that the JIT's records fit. */
  public byte @Nullable [] fileOf(Class<?> type) {
    synchronized (probed) {
      return type.getName().equals(probedName) ? probed.get(type.getClassLoader()) : null;
    }
  }

  /** Returns a warning if the probes were to go and have to stay, or else an empty string. */
  public String stop() {
    if (stopped) {
      return "";
    }
    stopped = true;
    Set<String> left = OwnMap.set();
    for (Class<?> type : restores ? instrumentation.getAllLoadedClasses() : new Class<?>[0]) {
      if (fileOf(type) != null) {
        left.add(type.getName());
      }
    }
    try {
      return retransform(left)
          ? ""
          : method
              + " still counts its calls, since changing its class again could harm the program;"
              + " restart that to be rid of the few nanoseconds a call";
    } finally {
      instrumentation.removeTransformer(transformer);
    }
  }

  @Override
  public void close() {
    stop();
  }

  /** It never fails a class. */
  private final class Transformer implements ClassFileTransformer {
    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String internalName,
        @Nullable Class<?> loaded,
        @Nullable ProtectionDomain domain,
        byte[] classFile) {
      if (loader == null || internalName == null || !admits(loader, internalName)) {
        return null;
      }
      String name = internalName.replace('/', '.');
      try {
        byte[] whole = loaded == null ? classFile : ParameterNames.restore(classFile, loaded);
        byte[] rewritten = stopped ? null : probe(loader, name, whole);
        return rewritten != null ? rewritten : loaded == null ? null : whole;
      } catch (RuntimeException | LinkageError | StackOverflowError e) {
        fail(name + " could not be rewritten (" + Failures.describe(e) + "); report it");
        return null;
      }
    }
  }
}
