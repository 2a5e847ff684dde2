package dev.hotline.annotator.attribution.arm64;

import static dev.hotline.annotator.attribution.arm64.ValueFields.decimal;
import static dev.hotline.annotator.attribution.arm64.ValueFields.hex;
import static dev.hotline.annotator.attribution.arm64.ValueFields.onlyIf;

import dev.hotline.annotator.attribution.arm64.Operand.Immediate;
import dev.hotline.annotator.attribution.arm64.Operand.Name;
import dev.hotline.annotator.attribution.arm64.Operand.Register;
import org.jspecify.annotations.Nullable;

/** Reads the constants that have more bits than their fields do. */
final class PackedFields {
  private static final int HALF_WORD = 16;

  private PackedFields() {}

  static Field named(String name) {
    return switch (name) {
      case "mask" -> word -> mask(word.unsigned(10, 13), word.width());
      case "masks" -> word -> mask(word.unsigned(5, 13), Byte.SIZE << word.size('n'));
      case "movedMask" -> PackedFields::movedMask;
      case "wide" -> PackedFields::wide;
      case "float:5" -> word -> real(word.unsigned(5, 8));
      case "float:13" -> word -> real(word.unsigned(13, 8));
      case "floats" -> word -> real(splitByte(word));
      case "byte" -> word -> hex(splitByte(word));
      case "bytes" -> word -> hex(spread(splitByte(word)));
      case "signedByte" -> word -> shiftedByte(word, word.signed(5, 8));
      case "unsignedByte" -> word -> shiftedByte(word, word.unsigned(5, 8));
      default -> throw new IllegalArgumentException("no field is called " + name);
    };
  }

  private static long ones(int count) {
    return -1L >>> (Long.SIZE - count);
  }

  /** A run of ones, turned within an element that is then repeated. */
  private static @Nullable Immediate mask(int code, int width) {
    int log = Word.log(code >> 12 << 6 | (~code & 63));
    int element = 1 << Math.max(0, log);
    int run = (code & (element - 1)) + 1;
    if (log < 1 || run == element || element > width) {
      return null;
    }
    int turn = code >> 6 & (element - 1);
    long value = ones(run);
    for (int filled = element; filled < Long.SIZE; filled *= 2) {
      value |= value << filled;
    }
    return hex(Long.rotateRight(value, turn) & ones(width));
  }

  /** A mask is written as a move, unless the instruction for wide constants could make it. */
  private static @Nullable Operand movedMask(Word word) {
    Immediate mask = mask(word.unsigned(10, 13), word.width());
    if (mask == null || word.register('d') == Register.ZERO) {
      return mask;
    }
    return onlyIf(!isWide(mask.value()) && !isWide(~mask.value() & ones(word.width())), mask);
  }

  private static boolean isWide(long value) {
    int place = Long.numberOfTrailingZeros(value) / HALF_WORD * HALF_WORD;
    return (value & ~(ones(HALF_WORD) << place)) == 0;
  }

  private static @Nullable Operand wide(Word word) {
    long part = word.unsigned(5, HALF_WORD);
    int place = word.unsigned(21, 2) * HALF_WORD;
    boolean inverts = !word.has(30);
    long value = (inverts ? ~(part << place) : part << place) & ones(word.width());
    return onlyIf((part != 0 || place == 0) && !(inverts && isWide(value)), hex(value));
  }

  /** A sign, three bits of exponent, and four of fraction. */
  private static Name real(int code) {
    double value = Math.scalb(16.0 + (code & 15), ((code >> 4 & 7) ^ 4) - 7);
    return new Name("#" + (code >> 7 == 0 ? value : -value));
  }

  private static int splitByte(Word word) {
    return word.unsigned(16, 3) << 5 | word.unsigned(5, 5);
  }

  /** Each bit fills a byte. */
  private static long spread(int bits) {
    long value = 0;
    for (int bit = 0; bit < Byte.SIZE; bit++) {
      value |= ((bits >> bit & 1) * 0xffL) << (bit * Byte.SIZE);
    }
    return value;
  }

  private static @Nullable Operand shiftedByte(Word word, int value) {
    return word.has(13) ? onlyIf(value != 0, decimal(value << Byte.SIZE)) : decimal(value);
  }
}
