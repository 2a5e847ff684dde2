package dev.hotline.annotator.read;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.openjdk.jmc.flightrecorder.writer.api.Recording;
import org.openjdk.jmc.flightrecorder.writer.api.Recordings;
import org.openjdk.jmc.flightrecorder.writer.api.Type;
import org.openjdk.jmc.flightrecorder.writer.api.TypedValue;
import org.openjdk.jmc.flightrecorder.writer.api.Types;

/** One chunk by JMC's writer, which orders fields and pools constants in a way of its own. */
final class WrittenJfr {
  private static final long SECOND = 1_000_000_000;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Recording recording;
  private long ticks = 1;

  /** A minute, from so many seconds on. */
  WrittenJfr(long startSeconds) {
    this(startSeconds, 60);
  }

  WrittenJfr(long startSeconds, long seconds) {
    this.recording =
        Recordings.newRecording(
            bytes,
            settings ->
                settings
                    .withJdkTypeInitialization()
                    .withTimestamp((1_700_000_000 + startSeconds) * SECOND)
                    .withStartTicks(1)
                    .withDuration(seconds * SECOND));
  }

  /** The time of the samples that follow, from the chunk's start. */
  WrittenJfr at(long seconds) {
    ticks = 1 + seconds * SECOND;
    return this;
  }

  /** Makes it a chunk of async-profiler's, or of a profiler that descends from it. */
  WrittenJfr byAsyncProfiler() {
    recording.registerEventType("profiler.Log");
    return this;
  }

  /** Adds samples of a stack, whose frames are {@code a.B.run:12}, innermost first. */
  WrittenJfr add(String eventType, int count, String... frames) {
    // async-profiler's samples of wall time come in batches.
    Type type =
        recording.registerEventType(
            eventType, fields -> fields.addField("samples", Types.Builtin.INT));
    TypedValue[] stack = Stream.of(frames).map(this::frameOf).toArray(TypedValue[]::new);
    for (int i = 0; i < count; i++) {
      recording.writeEvent(
          type.asValue(
              event ->
                  event
                      .putField("startTime", ticks)
                      .putField("samples", 1)
                      .putField(
                          "eventThread",
                          thread -> thread.putField("osName", "w").putField("javaName", "worker"))
                      .putField(
                          "stackTrace",
                          trace -> trace.putField("truncated", false).putField("frames", stack))));
    }
    return this;
  }

  private TypedValue frameOf(String text) {
    int dot = text.lastIndexOf('.');
    int colon = text.indexOf(':');
    return recording
        .getType(Types.JDK.STACK_FRAME)
        .asValue(
            frame ->
                frame
                    .putField(
                        "method",
                        method ->
                            method
                                .putField(
                                    "type",
                                    type ->
                                        type.putField(
                                            "name", text.substring(0, dot).replace('.', '/')))
                                .putField("name", text.substring(dot + 1, colon))
                                .putField("descriptor", "()V"))
                    .putField("lineNumber", Integer.parseInt(text.substring(colon + 1)))
                    .putField("bytecodeIndex", 3)
                    .putField("type", "Interpreted"));
  }

  byte[] bytes() throws IOException {
    recording.close();
    return bytes.toByteArray();
  }

  byte[] bytes(int major, int minor) throws IOException {
    return ByteBuffer.wrap(bytes()).putShort(4, (short) major).putShort(6, (short) minor).array();
  }
}
