package dev.hotline.agent.code;

import dev.hotline.agent.host.BundledLibrary;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.Failures;
import dev.hotline.util.Platform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds to each window what makes it readable away from this JVM. */
public final class CodeCapture implements AutoCloseable {
  private static final long FILE_CAP_BYTES = 64 << 20;
  private static final long MEMORY_CAP_BYTES = 24 << 20;

  private final boolean attached;
  private final ClassRecorder classes;
  private final @Nullable MachineCodeRecorder machineCode;
  private final boolean libraryLoaded;
  private final boolean copying;
  private final boolean keepsRecords;
  private @Nullable String whyNoCode;
  private @Nullable NmethodLocator locator;

  /**
   * Has the JIT keep debug records between safepoints, and begins to copy compiled code.
   *
   * @param attached whether the program has run before
   * @param storeCode if false, classes are described and no code is stored
   */
  public CodeCapture(ClassAccess access, boolean attached, boolean storeCode) {
    this.attached = attached;
    CodeBudget budget = new CodeBudget(storeCode ? FILE_CAP_BYTES : 0);
    String obstacle = loadLibrary();
    this.libraryLoaded = obstacle == null;
    this.classes = new ClassRecorder(access::loadedClasses, budget);
    boolean flagged = libraryLoaded && Jvmti.keepRecords();
    // After an attach, it takes the library to tell which code has the records.
    boolean wanted = storeCode || attached;
    if (libraryLoaded && wanted) {
      obstacle = startCopying(storeCode ? MEMORY_CAP_BYTES : 0);
    }
    this.copying = wanted && obstacle == null;
    this.keepsRecords = flagged || copying;
    this.whyNoCode = storeCode ? obstacle : "it was recorded with no-code; record without it";
    this.machineCode = whyNoCode == null ? new MachineCodeRecorder(budget, classes) : null;
  }

  /** Returns why it cannot, if so. */
  private static @Nullable String loadLibrary() {
    try {
      Jvmti.load();
      return null;
    } catch (IOException e) {
      return BundledLibrary.canBeBuiltFor(Platform.current())
          ? Failures.describe(e) + "; build Hotline with zig, or here with a C compiler"
          : "machine code cannot be read on this platform; record on Linux or macOS, on x86-64 or arm64";
    }
  }

  /** The same. */
  private static @Nullable String startCopying(long capBytes) {
    if (crashesOnCodeEvents(Runtime.version())) {
      return "this JDK can crash when it reports compiled code; use its latest update, or JDK 17";
    }
    return Jvmti.startCopying(capBytes)
        ? null
        : "this JVM does not report its compiled code; use HotSpot";
  }

  /** JDK-8173361 and its kin were mended over several releases, so this errs on the safe side. */
  private static boolean crashesOnCodeEvents(Runtime.Version version) {
    return version.feature() == 11 ? version.update() < 22 : version.feature() < 17;
  }

  /**
   * What tells each sample's code, and whether that is coarse.
   *
   * @param delayed whether the program ran between this being opened and the engine's start
   * @param engineKeepsRecords whether the engine has the JIT keep records between safepoints
   */
  public NmethodLocator locator(boolean delayed, boolean engineKeepsRecords) {
    boolean late = attached || (delayed && !keepsRecords);
    locator = new NmethodLocator(copying, late, keepsRecords || engineKeepsRecords);
    return locator;
  }

  /** The {@code callers} are the classes of frames that the window's stacks may lack. */
  public void record(Window window, Collection<String> callers, BlockSink out) throws IOException {
    List<Sum> sums = ofProgram(window);
    if (machineCode != null) {
      machineCode.record(sums, out);
    } else if (whyNoCode != null) {
      out.write(new Run().with(Fact.NO_CODE, whyNoCode));
      whyNoCode = null;
    }
    classes.record(window.stacks(), sums, callers, out);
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

  /**
   * Stores these class files, where there are any, in place of those that the classes came from.
   */
  public void prefer(Function<Class<?>, byte @Nullable []> rewritten) {
    classes.prefer(rewritten);
  }

  /** A number that changes when a class is redefined, by anybody. It needs the library. */
  public long redefinitions() {
    return libraryLoaded ? Jvmti.redefinitions() : 0;
  }

  /** Writes what leads from these classes to their sources. */
  public void describe(Collection<String> classNames, BlockSink out) throws IOException {
    classes.describe(classNames, out);
  }

  /** Takes out all that the library has put into the JVM. No engine may be sampling. */
  @Override
  public void close() {
    try {
      if (locator != null) {
        locator.remember();
      }
    } finally {
      if (libraryLoaded) {
        Jvmti.leave();
      }
    }
    if (libraryLoaded && attached) {
      Jvmti.trimMemory();
    }
  }
}
