package dev.hotline.jmh;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** All that the profiler does in a fork: it notes when each measured iteration began and ended. */
final class IterationLog {
  /** Names the file in a fork, and is set nowhere else. */
  static final String PROPERTY = "hotline.jmh.iterations";

  // A profile tells time in steps of 100 ms, and none may have both warm-up and measurement.
  private static final long PAUSE_NANOS = 120_000_000;

  private final Path file;
  private final StringBuilder lines = new StringBuilder();
  private int iterations;

  IterationLog(Path file) {
    this.file = file;
  }

  void begin() {
    long due = System.nanoTime() + (iterations == 0 ? PAUSE_NANOS : 0);
    for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
    lines.append(System.currentTimeMillis()).append(' ');
  }

  /** Writes only after the last, so that no file's code is loaded or compiled in between. */
  void end(int iterationsInAll) {
    lines.append(System.currentTimeMillis()).append('\n');
    if (++iterations == iterationsInAll) {
      try {
        Files.writeString(file, lines, APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
