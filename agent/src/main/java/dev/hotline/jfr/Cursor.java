package dev.hotline.jfr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads JFR's values from a place in a chunk. It checks every length against the bytes that are
 * left, and damage shows as a {@link RuntimeException}.
 */
class Cursor {
  private static final int NULL = 0;
  private static final int EMPTY = 1;
  private static final int POOLED = 2;
  private static final int IN_UTF_8 = 3;
  private static final int IN_CHARS = 4;
  private static final int IN_LATIN_1 = 5;

  private final byte[] bytes;
  private final @Nullable ConstantPools pools;
  private int position;
  private int end;

  /** Without pools, a string that lies in one is empty. */
  Cursor(byte[] bytes, int position, @Nullable ConstantPools pools) {
    this.bytes = bytes;
    this.position = position;
    this.pools = pools;
    this.end = bytes.length;
  }

  final int position() {
    return position;
  }

  final void moveTo(int offset) {
    position = offset;
  }

  /** Begins an event, by reading its size. No list or string in it may run past that. */
  final void enterEvent(int offset) {
    position = offset;
    end = offset + whole();
  }

  /** Seven bits a byte, lowest first, except that a ninth byte has eight. */
  final long number() {
    int at = position;
    long value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        position = at;
        return value;
      }
    }
    position = at + 1;
    return value | (long) bytes[at] << 56;
  }

  /** A field of type int, whose negative values come as large numbers. */
  final int whole() {
    return (int) number();
  }

  /** The length of a list whose items take a byte or more each. */
  final int count() {
    long count = number();
    if (count < 0 || count > end - position) {
      throw new IllegalArgumentException("a list runs past the end of its event or chunk");
    }
    return (int) count;
  }

  final boolean flag() {
    return bytes[position++] != 0;
  }

  /** A value of so many bytes, highest first. */
  final long fixed(int width) {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value = value << 8 | (bytes[position++] & 0xFF);
    }
    return value;
  }

  final double decimal() {
    position += Double.BYTES;
    return ByteBuffer.wrap(bytes).getDouble(position - Double.BYTES);
  }

  /** A string, which is empty for null. */
  final String string() {
    int encoding = bytes[position++];
    if (encoding == POOLED) {
      long id = number();
      return pools == null ? "" : pools.string(id);
    }
    int length = lengthOf(encoding);
    if (encoding == IN_CHARS) {
      char[] chars = new char[length];
      for (int i = 0; i < length; i++) {
        chars[i] = (char) number();
      }
      return new String(chars);
    }
    position += length;
    return new String(bytes, position - length, length, encoding == IN_UTF_8 ? UTF_8 : ISO_8859_1);
  }

  final void skipString() {
    int encoding = bytes[position++];
    int length = encoding == POOLED ? 1 : lengthOf(encoding);
    if (encoding == POOLED || encoding == IN_CHARS) {
      skipNumbers(length);
    } else {
      position += length;
    }
  }

  private int lengthOf(int encoding) {
    if (encoding < NULL || encoding > IN_LATIN_1) {
      throw new IllegalArgumentException("a string has an unknown encoding");
    }
    return encoding <= EMPTY ? 0 : count();
  }

  final void skipNumbers(long count) {
    byte[] all = bytes;
    int at = position;
    for (long left = count; left > 0; left--) {
      int ninth = at + 8;
      while (all[at] < 0 && at < ninth) {
        at++;
      }
      at++;
    }
    position = at;
  }

  /** Passes over numbers, and returns a hash of their bytes. */
  final long hashNumbers(int count) {
    byte[] all = bytes;
    int at = position;
    long hash = 0;
    // No branch depends on a byte, since none would be predicted.
    for (int left = count, before = 0; left > 0; at++) {
      int next = all[at];
      hash = hash * 0x100000001B3L + next;
      int goesOn = (next >>> 31) & ~(before >>> 3);
      before = (before + 1) & -goesOn;
      left += goesOn - 1;
    }
    position = at;
    return hash;
  }

  /** Whether the bytes of a range stand at another offset too. */
  final boolean repeats(int from, int to, int other) {
    int otherEnd = Math.min(bytes.length, other + to - from);
    return Arrays.equals(bytes, from, to, bytes, other, otherEnd);
  }

  final void skipBytes(int count) {
    if (count > bytes.length - position) {
      throw new IllegalArgumentException("a value runs past the end of its chunk");
    }
    position += count;
  }
}
