package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.TempDirectory;
import dev.hotline.agent.host.Threads;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Drains the Flight Recorder by a relay of short recordings, since JDK 11 cannot stream. Each one
 * starts before the last one stops, so the chunk that they share is read only once.
 */
public final class JfrRelay {
  static final String NAME = "hotline";

  private static final long WRITE_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(20);

  private final TempDirectory temporary;
  private Recording recording;
  private long lastChunkStart = Long.MIN_VALUE;

  /** Takes each chunk once, in their order. */
  @FunctionalInterface
  public interface Reader {
    void read(JfrChunk chunk) throws IOException;
  }

  private JfrRelay(TempDirectory temporary, Map<String, String> settings) throws IOException {
    this.temporary = temporary;
    this.recording = begin(settings);
  }

  /** The settings are those of a {@link Recording}, such as {@code jdk.Compilation#enabled}. */
  public static JfrRelay start(Map<String, String> settings) throws IOException {
    if (!FlightRecorder.isAvailable()) {
      throw new IOException("this JVM has no Flight Recorder");
    }
    TempDirectory temporary = TempDirectory.open();
    try {
      return new JfrRelay(temporary, settings);
    } catch (IOException | RuntimeException e) {
      temporary.close();
      throw e;
    }
  }

  /**
   * Whether anybody has started or scheduled a recording. It does not start the Flight Recorder.
   */
  public static boolean hasRecordings() {
    return FlightRecorder.isInitialized()
        && FlightRecorder.getFlightRecorder().getRecordings().stream()
            .anyMatch(it -> it.getState() != RecordingState.NEW);
  }

  /** Whether one runs that is not on disk. It loses what a relay takes from the buffers. */
  public static boolean hasRecordingInMemory() {
    return FlightRecorder.isInitialized()
        && FlightRecorder.getFlightRecorder().getRecordings().stream()
            .anyMatch(it -> it.getState() == RecordingState.RUNNING && !it.isToDisk());
  }

  private Recording begin(Map<String, String> settings) throws IOException {
    checkRoom();
    Recording next = new Recording();
    next.setName(NAME);
    next.setSettings(settings);
    // With a destination, the Flight Recorder's own shutdown hook saves what it stops.
    next.setDestination(fileOf(next));
    next.start();
    return next;
  }

  /** The Flight Recorder aborts the JVM when a write fails for lack of space. */
  private static void checkRoom() throws IOException {
    File repository =
        new File(System.getProperty("jdk.jfr.repository", System.getProperty("java.io.tmpdir")));
    if (repository.isDirectory() && !TempDirectory.hasRoom(repository)) {
      throw new IOException(repository + " is too full for the Flight Recorder");
    }
  }

  private Path fileOf(Recording owner) {
    return temporary.file(owner.getId() + ".jfr");
  }

  /** Reads what has been recorded so far, and goes on with these settings. */
  public void poll(Map<String, String> settings, Reader reader) throws IOException {
    Recording previous = recording;
    try {
      // One that began after the Flight Recorder's hook had run would never be written.
      if (Jvm.isShuttingDown() || previous.getState() != RecordingState.RUNNING) {
        return;
      }
      recording = begin(settings);
    } catch (IllegalStateException e) {
      if (Jvm.isShuttingDown()) {
        return;
      }
      throw e;
    }
    finish(previous, reader);
  }

  public void stop(Reader reader) throws IOException {
    try (temporary) {
      finish(recording, reader);
    }
  }

  private void finish(Recording done, Reader reader) throws IOException {
    // At exit this is left to its own hook, which could remove the chunks from under our stop.
    if (!Jvm.isShuttingDown()) {
      try {
        done.stop();
      } catch (IllegalStateException e) {
        // The hook came first after all, or somebody has used jcmd.
      }
    }
    // Whoever stops it closes it once the file is written.
    long deadline = System.nanoTime() + WRITE_TIMEOUT_NANOS;
    while (done.getState() != RecordingState.CLOSED && System.nanoTime() - deadline < 0) {
      Threads.park(TimeUnit.MILLISECONDS.toNanos(5));
    }
    try (JfrFile file = new JfrFile(fileOf(done))) {
      for (JfrChunk chunk = file.next(); chunk != null; chunk = file.next()) {
        if (chunk.startNanos() > lastChunkStart) {
          lastChunkStart = chunk.startNanos();
          reader.read(chunk);
        }
      }
    }
    Files.delete(fileOf(done));
  }
}
