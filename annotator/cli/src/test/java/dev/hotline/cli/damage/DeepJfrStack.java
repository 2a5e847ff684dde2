package dev.hotline.cli.damage;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/** Adds a sample to a chunk that this JVM wrote, with a stack deeper than any JVM records. */
final class DeepJfrStack {
  private static final int SIZE = 8;
  private static final int CONSTANTS = 16;
  private static final int START_TICKS = 48;
  private static final int CHECKPOINT = 1;
  private static final long STACK_ID = 1L << 40;

  private DeepJfrStack() {}

  static byte[] addedTo(byte[] chunk, int depth) {
    EventType sample =
        FlightRecorder.getFlightRecorder().getEventTypes().stream()
            .filter(type -> type.getName().equals("jdk.ExecutionSample"))
            .findFirst()
            .orElseThrow();
    long stackType = sample.getField("stackTrace").getTypeId();
    long ticks = ByteBuffer.wrap(chunk).getLong(START_TICKS);
    long back = ByteBuffer.wrap(chunk).getLong(CONSTANTS) - chunk.length;
    // One pool with one stack, not truncated. A frame is four numbers, here all 0.
    byte[] pool =
        event(
            LongStream.concat(
                LongStream.of(CHECKPOINT, ticks, 0, back, 0, 1, stackType, 1, STACK_ID, 0, depth),
                LongStream.generate(() -> 0).limit(4L * depth)));
    byte[] event = event(LongStream.of(sample.getId(), ticks, 0, STACK_ID, 0));
    ByteBuffer all = ByteBuffer.allocate(chunk.length + pool.length + event.length);
    all.put(chunk).put(pool).put(event);
    return all.putLong(SIZE, all.capacity()).putLong(CONSTANTS, chunk.length).array();
  }

  /** Its size comes first, padded to four bytes. */
  private static byte[] event(LongStream numbers) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(new byte[4]);
    numbers.forEach(number -> write(number, out));
    byte[] event = out.toByteArray();
    for (int i = 0; i < 4; i++) {
      event[i] = (byte) ((event.length >> (7 * i) & 0x7F) | (i < 3 ? 0x80 : 0));
    }
    return event;
  }

  /** Seven bits a byte, except that a ninth byte has eight. */
  private static void write(long number, ByteArrayOutputStream out) {
    long left = number;
    for (int i = 0; i < 8 && left >>> 7 != 0; i++, left >>>= 7) {
      out.write((int) (left | 0x80));
    }
    out.write((int) left);
  }
}
