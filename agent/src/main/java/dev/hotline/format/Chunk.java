package dev.hotline.format;

import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A few seconds of samples as async-profiler wrote them, which is one chunk of JFR. Decoding their
 * stacks is left to the reader, since it would cost the program more than all else the agent does.
 */
public final class Chunk extends Block {
  /** The most that one part holds once it is unpacked. */
  public static final int PART_BYTES = 256 << 10;

  private static final int MAX_PARTS = 4096;

  private final Map<Event, Long> intervals;
  private final long offsetNanos;
  private final CodeMap code;
  private final List<byte[]> parts;

  /**
   * Takes the parts as they are.
   *
   * @param intervals for one event at least
   * @param parts each packed by the native library, or by {@link #plainPart}
   */
  public Chunk(Map<Event, Long> intervals, long offsetNanos, CodeMap code, List<byte[]> parts) {
    this.intervals = intervals;
    this.offsetNanos = offsetNanos;
    this.code = code;
    this.parts = parts;
  }

  /** A part in which nothing repeats. */
  public static byte[] plainPart(byte[] bytes, int from, int to) {
    return new Encoder().number((long) to - from).append(bytes, from, to).toByteArray();
  }

  /** Whether parts are few and small enough for one block, whatever else it holds. */
  public static boolean fits(List<byte[]> parts) {
    long size = 0;
    for (byte[] part : parts) {
      size += part.length;
    }
    return parts.size() <= MAX_PARTS && size < Framing.MAX_PAYLOAD_BYTES / 8 * 7;
  }

  /**
   * Its events, each with the bytes or nanoseconds between samples, which only an engine's first
   * chunk tells.
   */
  public Map<Event, Long> intervals() {
    return intervals;
  }

  /** From the recording's start to the chunk's, which may be the earlier. */
  public long offsetNanos() {
    return offsetNanos;
  }

  public CodeMap code() {
    return code;
  }

  /** The chunk of JFR. */
  public byte[] unpack() throws FormatException {
    int size = 0;
    for (byte[] part : parts) {
      size += unpackedSize(new Decoder(part));
    }
    byte[] bytes = new byte[size];
    int at = 0;
    for (byte[] part : parts) {
      at = unpack(new Decoder(part), bytes, at);
    }
    return bytes;
  }

  /** Checks every step, so that nothing is allocated for a part that is damaged. */
  private static int unpackedSize(Decoder in) throws FormatException {
    long size = 0;
    while (size <= PART_BYTES) {
      size += in.skipBytes();
      if (in.isAtEnd()) {
        break;
      }
      long length = in.below(PART_BYTES);
      if (in.below(size + 1) == 0) {
        throw new FormatException("a run of bytes repeats itself");
      }
      size += length;
    }
    if (size > PART_BYTES) {
      throw new FormatException("a part of a chunk is too large");
    }
    return (int) size;
  }

  private static int unpack(Decoder in, byte[] bytes, int start) throws FormatException {
    int at = start + in.bytesInto(bytes, start);
    while (!in.isAtEnd()) {
      int end = at + (int) in.number();
      int from = at - (int) in.number();
      // A run may overlap what it repeats, and then each copy doubles what the next can take.
      while (at < end) {
        int length = Math.min(end - at, at - from);
        System.arraycopy(bytes, from, bytes, at, length);
        at += length;
      }
      at += in.bytesInto(bytes, at);
    }
    return at;
  }

  @Override
  BlockType type() {
    return BlockType.CHUNK;
  }

  @Override
  void encode(Encoder out) {
    List<Event> events = new ArrayList<>(Event.ALL);
    events.retainAll(intervals.keySet());
    encode(events.get(0), out);
    out.number(offsetNanos);
    code.encode(out);
    int size = 0;
    for (byte[] part : parts) {
      size += part.length + Integer.BYTES;
    }
    out.number(parts.size()).reserve(size);
    for (byte[] part : parts) {
      out.bytes(part);
    }
    for (Event event : events.subList(1, events.size())) {
      encode(event, out);
    }
  }

  private void encode(Event event, Encoder out) {
    out.number(event.ordinal()).number(intervals.getOrDefault(event, 0L));
  }

  static Chunk decode(Decoder in) throws FormatException {
    Map<Event, Long> intervals = new OwnMap<>();
    intervals.put(in.oneOf(Event.ALL), in.below(Long.MAX_VALUE));
    Chunk chunk = new Chunk(intervals, in.number(), CodeMap.decode(in), new ArrayList<>());
    for (int left = in.index(MAX_PARTS + 1); left > 0; left--) {
      chunk.parts.add(in.bytes());
    }
    while (!in.isAtEnd()) {
      intervals.put(in.oneOf(Event.ALL), in.below(Long.MAX_VALUE));
    }
    return chunk;
  }
}
