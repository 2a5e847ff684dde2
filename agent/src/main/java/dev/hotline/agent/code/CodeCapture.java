package dev.hotline.agent.code;

import dev.hotline.agent.host.Jvm;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Failures;
import dev.hotline.format.JvmArguments;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.format.ThreadRole;
import dev.hotline.format.Window;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds to each window what makes it readable away from this JVM. */
public final class CodeCapture implements AutoCloseable {
  private static final long FILE_CAP_BYTES = 64 << 20;
  private static final long MEMORY_CAP_BYTES = 24 << 20;

  private final Instrumentation instrumentation;
  private final ClassRecorder classes;
  private final @Nullable MachineCodeRecorder machineCode;
  private final boolean libraryOpen;
  private final boolean libraryLoaded;
  private @Nullable String whyNoCode;

  /**
   * Begins to copy compiled code, which also has the JIT keep debug records between safepoints.
   *
   * @param storeCode if false, classes are described and no code is stored
   */
  public CodeCapture(Instrumentation instrumentation, boolean storeCode) {
    this.instrumentation = instrumentation;
    Budget budget = new Budget(storeCode ? FILE_CAP_BYTES : 0);
    this.classes = new ClassRecorder(instrumentation::getAllLoadedClasses, budget);
    String obstacle = loadLibrary();
    this.libraryLoaded = obstacle == null;
    // Without the flag, it takes the library to keep the records and to tell which code has them.
    boolean wanted = storeCode || JvmArguments.debugNonSafepoints(Jvm.arguments()).isEmpty();
    if (libraryLoaded && wanted) {
      obstacle = openLibrary(storeCode ? MEMORY_CAP_BYTES : 0);
    }
    this.libraryOpen = wanted && obstacle == null;
    this.whyNoCode = storeCode ? obstacle : "it was recorded with no-code; record without it";
    this.machineCode = whyNoCode == null ? new MachineCodeRecorder(budget, classes) : null;
  }

  /** Returns why it cannot, if so. */
  private static @Nullable String loadLibrary() {
    try {
      Jvmti.load();
      return null;
    } catch (IOException e) {
      return Failures.describe(e) + "; build Hotline with a C compiler, on Linux for x86-64";
    }
  }

  /** The same. */
  private static @Nullable String openLibrary(long capBytes) {
    if (crashesOnCodeEvents(Runtime.version())) {
      return "this JDK can crash when it reports compiled code; use its latest update, or JDK 17";
    }
    return Jvmti.open(capBytes) ? null : "this JVM does not report its compiled code; use HotSpot";
  }

  /** JDK-8173361 and its kin were mended over several releases, so this errs on the safe side. */
  private static boolean crashesOnCodeEvents(Runtime.Version version) {
    return version.feature() == 11 ? version.update() < 22 : version.feature() < 17;
  }

  /**
   * What tells each sample's code, and whether that is coarse.
   *
   * @param attached whether the program ran before this was opened
   * @param delayed whether it ran between then and the engine's start
   * @param engineKeepsRecords whether the engine has the JIT keep records between safepoints
   */
  public Grain grain(boolean attached, boolean delayed, boolean engineKeepsRecords) {
    boolean late = attached || (delayed && !libraryOpen);
    return new Grain(libraryOpen, late, engineKeepsRecords);
  }

  public void record(Window window, BlockSink out) throws IOException {
    List<Sum> sums = ofProgram(window);
    if (machineCode != null) {
      machineCode.record(sums, out);
    } else if (whyNoCode != null) {
      out.write(new Run().with(Fact.NO_CODE, whyNoCode));
      whyNoCode = null;
    }
    classes.record(window.stacks(), sums, out);
  }

  /** No view shows a line of the agent's own threads. A thread's sums mostly come in a row. */
  private static List<Sum> ofProgram(Window window) {
    List<Sum> sums = new ArrayList<>(window.sums().size());
    String thread = "";
    boolean ours = false;
    for (Sum sum : window.sums()) {
      if (!sum.thread().equals(thread)) {
        thread = sum.thread();
        ours = thread.startsWith(ThreadRole.AGENT_PREFIX);
      }
      if (!ours) {
        sums.add(sum);
      }
    }
    return sums;
  }

  /** A number that changes when a class is redefined, by anybody. It needs the library. */
  public long redefinitions() {
    return libraryLoaded ? Jvmti.redefinitions(instrumentation.getAllLoadedClasses()) : 0;
  }

  /** Writes what leads from these classes to their sources. */
  public void describe(Collection<String> classNames, BlockSink out) throws IOException {
    classes.describe(classNames, out);
  }

  @Override
  public void close() {
    if (libraryOpen) {
      Jvmti.stop();
    }
  }
}
