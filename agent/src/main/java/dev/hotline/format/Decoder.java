package dev.hotline.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads what {@link Encoder} wrote, and checks every length and index before it is used. */
final class Decoder {
  private final byte[] buffer;
  private final SharedFrames shared;
  private int position;

  Decoder(byte[] buffer) {
    this(buffer, new SharedFrames());
  }

  Decoder(byte[] buffer, SharedFrames shared) {
    this.buffer = buffer;
    this.shared = shared;
  }

  SharedFrames sharedFrames() {
    return shared;
  }

  int position() {
    return position;
  }

  boolean isAtEnd() {
    return position == buffer.length;
  }

  long number() throws FormatException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && position < buffer.length; shift += 7) {
      byte next = buffer[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new FormatException("a number runs past the end of its block");
  }

  /** A number from 0 up to, and not including, {@code bound}. */
  long below(long bound) throws FormatException {
    long value = number();
    if (value < 0 || value >= bound) {
      throw new FormatException("a number is out of range");
    }
    return value;
  }

  int index(int bound) throws FormatException {
    return (int) below(bound);
  }

  /** The length of a list whose items take a byte or more each. */
  int count() throws FormatException {
    long count = number();
    if (count < 0 || count > buffer.length - position) {
      throw new FormatException("a list runs past the end of its block");
    }
    return (int) count;
  }

  <T> T oneOf(List<T> values) throws FormatException {
    return values.get(index(values.size()));
  }

  int oneOf(int[] values) throws FormatException {
    return values[index(values.length)];
  }

  /** A string, as its id among the {@link #sharedFrames}. */
  int nameId() throws FormatException {
    int length = skipBytes();
    return shared.name(buffer, position - length, position);
  }

  /** Passes over bytes, and returns how many they are. */
  int skipBytes() throws FormatException {
    int length = count();
    position += length;
    return length;
  }

  /** The same, after copying them. */
  int bytesInto(byte[] array, int at) throws FormatException {
    int length = skipBytes();
    System.arraycopy(buffer, position - length, array, at, length);
    return length;
  }

  byte[] bytes() throws FormatException {
    int length = skipBytes();
    return Arrays.copyOfRange(buffer, position - length, position);
  }

  String string() throws FormatException {
    int length = skipBytes();
    return new String(buffer, position - length, length, UTF_8);
  }

  List<String> strings() throws FormatException {
    int count = count();
    List<String> strings = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      strings.add(string());
    }
    return strings;
  }
}
