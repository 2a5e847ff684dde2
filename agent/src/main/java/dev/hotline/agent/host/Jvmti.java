package dev.hotline.agent.host;

import dev.hotline.util.Platform;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The functions of {@code libhotline}. Its headers describe the bytes that they return. */
public final class Jvmti {
  private Jvmti() {}

  /**
   * Loads the library, unless it is loaded. It changes nothing in the JVM then.
   *
   * @throws IOException with the reason, if it cannot
   */
  public static void load() throws IOException {
    if (!isLoaded()) {
      BundledLibrary.load(
          BundledLibrary.ownName(Platform.current()),
          path -> {
            System.load(path);
            bind();
            return isBound();
          });
    }
  }

  /** Without it, no other method may be called. */
  public static boolean isLoaded() {
    try {
      return isBound();
    } catch (UnsatisfiedLinkError e) {
      return false;
    }
  }

  private static native void bind();

  private static native boolean isBound();

  /** Has the JIT keep debug records between safepoints, and returns whether it does. */
  public static native boolean keepRecords();

  /** Copies the code that is compiled from now, and returns whether the JVM reports that. */
  public static native boolean startCopying(long capBytes);

  /** Stops copying, frees every copy, and takes back its flags and async-profiler's hooks. */
  public static native void leave();

  /** Gives the memory that has been freed back to the system. */
  public static native void trimMemory();

  /** Has the JVM report all its compiled code again. Only what is new or missed is copied. */
  public static native void replayCode();

  public static native void replayStubs();

  /** The id, a fingerprint and the size of each piece of code that is loaded, by rising id. */
  public static native long @Nullable [] pieces();

  /** The id of the code at an address and a {@link System#nanoTime}, or 0. */
  public static native long find(long address, long nanos);

  /** Hands over a copy, once. It is null if it was dropped, until a replay brings it back. */
  public static native byte @Nullable [] take(long address, long id);

  /** Whether a replay would bring back a copy that was asked for. */
  public static native boolean missed();

  public static native byte @Nullable [] takeStubs();

  static native Class<?>[] loadedClasses();

  static native boolean isModifiable(Class<?> type);

  static native boolean retransform(Class<?>[] classes);

  public static native @Nullable String sourceFileOf(Class<?> type);

  static native boolean isInitialized(Class<?> type);

  /** The id of a field that holds an object, or 0. It initializes the class. */
  static native long findField(Class<?> owner, String name, String descriptor, boolean isStatic);

  /** The holder has to be an instance of the field's class, or for a static field that class. */
  static native @Nullable Object readField(Object holder, long field, boolean isStatic);

  /**
   * Stores a method's id and a bytecode index for each frame, innermost first, and returns how many
   * frames there are. From JDK 16 on it needs no safepoint.
   */
  public static native int readStack(Thread thread, long[] pairs);

  /** For the id of a method that was on a stack just now. It is null if the JVM does not answer. */
  public static native byte @Nullable [] describeMethod(long id);

  /** The CPU time that the calling thread has used. */
  public static native long threadCpuNanos();

  /** How often the loaded classes have been redefined or retransformed, in all. */
  public static native long redefinitions();

  /** It spares the target the loading of every management bean. */
  static native String @Nullable [] runtimeArguments();

  /** A range of bytes as a part of a chunk, or null if there is no memory. */
  public static native byte @Nullable [] packBytes(byte[] bytes, int from, int to);

  /**
   * Loads a copy of async-profiler: 0, or 1 for the spare.
   *
   * @throws UnsatisfiedLinkError with the reason
   */
  public static native void loadProfiler(int copy, String path);

  /**
   * Gives async-profiler a command, and returns its answer.
   *
   * @throws IllegalStateException with the reason
   */
  public static native String runProfiler(int copy, String command);

  /** Chooses the copy that records the ticker's samples. */
  public static native void aimProfiler(int copy);

  /**
   * Interrupts every thread as it uses CPU time. This and the next five are for Linux alone.
   *
   * @param perf 0 for no perf event, 1 for its clock and 2 for cycles
   * @param count perf's nanoseconds or cycles for a sample
   * @throws IllegalStateException with the reason
   */
  public static native void startTicker(
      int perf, long intervalNanos, long count, boolean withKernel, int signal);

  /** Notes the time that no interrupt will find, and returns the nanoseconds of a sample. */
  public static native long settleTicker();

  /** The CPU time of the process from the ticker's start until it last settled. */
  public static native long tickerCpuNanos();

  public static native long tickNanos();

  /** Frees the ticker's file descriptors, and goes on with the kernel's tick. */
  public static native void dropPerf();

  public static native void stopTicker();

  /** A line for each library that is loaded. It is for macOS alone. */
  static native byte @Nullable [] libraryPaths();

  /**
   * Samples the objects that are made from now, and returns whether it does.
   *
   * @param release that of the JDK
   * @param follows whether each gets a slot, by which to ask if it has been freed
   */
  public static native boolean startAllocations(
      int release, int meanBytes, int mostFrames, boolean follows);

  /** The oldest batch of those objects, if one waits. */
  public static native byte @Nullable [] takeAllocations();

  public static native long lostAllocations();

  /** Has it read the lines of each method again. */
  public static native void forgetAllocators();

  public static native boolean isFreed(int slot);

  public static native void unfollow(int slot);

  public static native void stopAllocations();

  /** Frees the batches and the slots that are left. */
  public static native void closeAllocations();

  /** How many collections have begun in the high half, and how many were full in the low. */
  public static native long collections();

  public static native boolean isFlagOn(String name);

  /** Collects the whole heap whatever the flags say, and returns whether it could ask for that. */
  public static native boolean collect(boolean concurrently);

  /** While it is on, G1 moves all that outlives a young collection to the old generation. */
  public static native void tenureAll(boolean on);

  /**
   * Runs a command as jcmd would, and loads no class for it. It is null if that fails.
   *
   * @param library the JDK's {@code libmanagement_ext}
   */
  public static native @Nullable String diagnose(String library, String command);

  /** Has work done at shutdown when all hooks have ended, and returns whether it will be. */
  public static native boolean runAfterHooks(Runnable work);

  /** Begins or ends a time in which the retransformations of this thread are only noted. */
  public static native void postponeRetransforms(boolean begin);

  public static native void retransformPostponed();
}
