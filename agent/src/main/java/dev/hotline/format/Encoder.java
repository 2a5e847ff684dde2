package dev.hotline.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;

/** Writes the numbers, strings and byte arrays of a block's payload. */
final class Encoder {
  private byte[] buffer = new byte[256];
  private int size;

  /** Seven bits a byte, lowest first. A negative number takes ten bytes. */
  Encoder number(long value) {
    reserve(10);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      buffer[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    buffer[size++] = (byte) rest;
    return this;
  }

  Encoder bytes(byte[] value) {
    return number(value.length).append(value, 0, value.length);
  }

  /** Adds what another has written, with no length before it. */
  Encoder append(Encoder part) {
    return append(part.buffer, 0, part.size);
  }

  Encoder append(byte[] bytes, int from, int to) {
    reserve(to - from);
    System.arraycopy(bytes, from, buffer, size, to - from);
    size += to - from;
    return this;
  }

  Encoder string(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  Encoder strings(Collection<String> values) {
    number(values.size());
    for (String value : values) {
      string(value);
    }
    return this;
  }

  byte[] toByteArray() {
    return Arrays.copyOf(buffer, size);
  }

  int size() {
    return size;
  }

  /** The array that it writes to, of which the first {@link #size} bytes count. */
  byte[] array() {
    return buffer;
  }

  /** Forgets all but the first bytes. */
  void cutTo(int length) {
    size = length;
  }

  void reserve(int length) {
    if (buffer.length - size < length) {
      buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + length));
    }
  }
}
