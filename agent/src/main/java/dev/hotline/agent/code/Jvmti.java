package dev.hotline.agent.code;

import dev.hotline.agent.host.BundledLibrary;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The functions of {@code libhotline.so}. Its headers describe the bytes that they return. */
final class Jvmti {
  private Jvmti() {}

  /**
   * Loads the library, if this JVM has not yet. It copies nothing then.
   *
   * @throws IOException with the reason, if it cannot
   */
  static void load() throws IOException {
    try {
      stop();
    } catch (UnsatisfiedLinkError notLoaded) {
      BundledLibrary.load(
          "libhotline.so",
          path -> {
            System.load(path);
            return path;
          });
    }
  }

  /** Has the loaded library copy the code that is compiled from now, if the JVM reports that. */
  static boolean open(long capBytes) {
    boolean started = start(capBytes);
    if (!started) {
      stop();
    }
    return started;
  }

  private static native boolean start(long capBytes);

  /** Stops copying, and frees every copy. */
  static native void stop();

  /** Has the JVM report all its compiled code again. Only what is new or missed is copied. */
  static native void replayCode();

  /** Replays the code too, and returns two longs for each piece: its id and a fingerprint. */
  static native byte @Nullable [] census();

  static native void replayStubs();

  /** The id of the code at an address and a {@link System#nanoTime}, or 0. */
  static native long find(long address, long nanos);

  /** Hands over a copy, once. It is null if it was dropped, until a replay brings it back. */
  static native byte @Nullable [] take(long address, long id);

  /** Whether a replay would bring back a copy that was asked for. */
  static native boolean missed();

  static native byte @Nullable [] takeStubs();

  /** How often these classes have been redefined or retransformed, in all. */
  static native long redefinitions(Class<?>[] classes);
}
