package dev.hotline.agent.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The heap that the agent shares with the program, which may fill it. */
public final class Heap {
  private static final ThreadLocal<byte[]> RESERVE = new ThreadLocal<>();
  private static final long MEGABYTE = 1 << 20;
  private static final int MOST_G1_REGIONS = 2048;
  // With its header, an array of whole megabytes would take one more of G1's regions.
  private static final int HEADER_BYTES = 64;

  private final Runtime runtime = Runtime.getRuntime();

  // In a field, so that the JIT does not leave the allocation out.
  private volatile byte @Nullable [] probe;

  /**
   * Sets memory aside until the calling thread ends. When {@code main} dies of a full heap, the JVM
   * needs some to run any shutdown hook, and ours needs some to write the last samples. Freed any
   * sooner, it would go to the program.
   */
  public static void reserve() {
    RESERVE.set(new byte[workingBytes(Runtime.getRuntime().maxMemory())]);
    // On older JDKs a thread that ends needs memory to let go of its locals.
    Thread main = Thread.currentThread();
    Thread.UncaughtExceptionHandler usual = main.getUncaughtExceptionHandler();
    main.setUncaughtExceptionHandler(
        (thread, failure) -> {
          RESERVE.remove();
          usual.uncaughtException(thread, failure);
        });
  }

  /** Enough to write a few seconds of samples, and at least a region, or G1 has no use for it. */
  static int workingBytes(long max) {
    long wanted = Math.max(4 * MEGABYTE, Math.min(max / MOST_G1_REGIONS, 32 * MEGABYTE));
    return (int) Math.min(wanted, max / 16) - HEADER_BYTES;
  }

  /**
   * Whether there is room to work in. It is better to wait than to run out half-way, since a class
   * that fails to initialize stays broken, for the program too.
   */
  public boolean hasRoom() {
    int needed = workingBytes(runtime.maxMemory());
    if (runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() > 2L * needed) {
      return true;
    }
    try {
      // Only an allocation tells garbage from what is live.
      probe = actsOnOutOfMemory(Jvm.arguments()) ? null : new byte[needed];
      return probe != null;
    } catch (OutOfMemoryError e) {
      return false;
    } finally {
      probe = null;
    }
  }

  /**
   * With {@code -XX:+ExitOnOutOfMemoryError} and its kin, even an error that we catch counts. A
   * native agent hears of it too, and some exist to kill the JVM then.
   */
  static boolean actsOnOutOfMemory(List<String> arguments) {
    for (String argument : arguments) {
      if (argument.contains("OnOutOfMemoryError")
          || argument.startsWith("-agentpath:")
          || argument.startsWith("-agentlib:")) {
        return true;
      }
    }
    return false;
  }
}
