package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Machine;
import dev.hotline.agent.host.Scratch;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Drains the Flight Recorder by a relay of short recordings, since JDK 11 cannot stream. Each one
 * starts before the last one stops, so the chunk that they share is read only once.
 */
final class JfrSampler implements Sampler {
  private static final long WRITE_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(20);

  private final Scratch scratch;
  private final String event;
  private final long intervalNanos;
  private final long pollNanos;
  private final long epochToNanoTime =
      System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
  private Recording recording;
  private long lastChunkStart = Long.MIN_VALUE;

  private JfrSampler(Scratch scratch, Request request) throws IOException {
    this.scratch = scratch;
    this.event = hasCpuTimeSample() ? JfrChunk.CPU_TIME_SAMPLE : JfrChunk.EXECUTION_SAMPLE;
    // The Flight Recorder counts its period in whole milliseconds.
    this.intervalNanos = Math.max(1, Math.round(request.intervalNanos() / 1e6)) * 1_000_000;
    this.pollNanos = request.drainNanos();
    this.recording = begin();
  }

  static Sampler start(Request request) throws IOException {
    if (!FlightRecorder.isAvailable()) {
      throw new IOException("this JVM has no Flight Recorder");
    }
    Scratch scratch = Scratch.open();
    try {
      return new JfrSampler(scratch, request);
    } catch (IOException | RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private static boolean hasCpuTimeSample() {
    for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
      if (type.getName().equals(JfrChunk.CPU_TIME_SAMPLE)) {
        return Machine.isLinux();
      }
    }
    return false;
  }

  private Recording begin() throws IOException {
    Recording next = new Recording();
    next.setName("hotline");
    String rate = event.equals(JfrChunk.CPU_TIME_SAMPLE) ? "throttle" : "period";
    next.enable(event).with(rate, intervalNanos / 1_000_000 + " ms");
    next.enable("jdk.CPUTimeSamplesLost");
    // With a destination, the Flight Recorder's own shutdown hook saves what it stops.
    next.setDestination(fileOf(next));
    next.start();
    return next;
  }

  private Path fileOf(Recording owner) {
    return scratch.file(owner.getId() + ".jfr");
  }

  @Override
  public Run facts() {
    return new Run().with(Fact.EVENT, event).with(Fact.INTERVAL_NANOS, intervalNanos);
  }

  @Override
  public long pollNanos() {
    return pollNanos;
  }

  @Override
  public void poll(SampleListener listener) throws IOException {
    Recording previous = recording;
    try {
      if (previous.getState() != RecordingState.RUNNING) {
        return;
      }
      recording = begin();
    } catch (IllegalStateException e) {
      if (Jvm.isShuttingDown()) {
        return;
      }
      throw e;
    }
    finish(previous, listener);
  }

  @Override
  public void stop(SampleListener listener) throws IOException {
    try (scratch) {
      finish(recording, listener);
    }
  }

  private void finish(Recording done, SampleListener listener) throws IOException {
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
          chunk.forEachSample(chunk.startNanos() + epochToNanoTime, listener::put);
          listener.addLost(chunk.lost());
        }
      }
    }
    Files.delete(fileOf(done));
  }
}
