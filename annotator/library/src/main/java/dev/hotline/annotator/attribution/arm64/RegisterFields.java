package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Group;
import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.arm64.Operand.Register.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Reads registers. A name such as {@code Vn.z} has the register's kind, its field, and {@linkplain
 * Word#size where its size is}. A digit before it makes a group, and an {@code s} after the field
 * allows the stack pointer.
 */
final class RegisterFields {
  private RegisterFields() {}

  static Field named(String name) {
    if (Character.isDigit(name.charAt(0))) {
      Field first = named(name.substring(1));
      int count = name.charAt(0) - '0';
      return word -> first.read(word) instanceof Register it ? new Group(it, count) : null;
    }
    char kind = name.charAt(0);
    char field = name.charAt(1);
    boolean stack = name.startsWith("s", 2);
    if (!name.contains(".")) {
      return word -> read(word, kind, word.register(field), stack, Register.NO_SIZE);
    }
    char source = name.charAt(name.length() - 1);
    return word -> {
      int size = word.size(source);
      return size < 0 ? null : read(word, kind, word.register(field), stack, size);
    };
  }

  private static @Nullable Register read(
      Word word, char kind, int number, boolean stack, int size) {
    return switch (kind) {
      case 'F' -> new Register(Shape.SCALAR, number, size, 0);
      case 'V' -> vector(number, size, word.has(30) ? 16 : 8);
      case 'U' -> vector(number, size, 16);
      case 'H' -> vector(number, size, 8);
      case 'I' -> new Register(Shape.LANE, number, size, word.unsigned(16, 5) >> (size + 1));
      case 'J' -> new Register(Shape.LANE, number, size, word.unsigned(11, 4) >> size);
      case 'K' ->
          new Register(Shape.LANE, number, size, word.unsigned(11, 1) << 1 | word.unsigned(21, 1));
      case 'Z' -> new Register(Shape.SCALABLE, number, size, 0);
      case 'P' -> new Register(Shape.PREDICATE, number % 16, size, 0);
      default ->
          Register.general(
              stack && number == Register.ZERO ? Register.STACK : number, isWide(word, kind, size));
    };
  }

  private static @Nullable Register vector(int number, int size, int bytes) {
    return bytes >> size == 0 ? null : new Register(Shape.VECTOR, number, size, bytes >> size);
  }

  private static boolean isWide(Word word, char kind, int size) {
    return switch (kind) {
      case 'W' -> false;
      case 'X' -> true;
      case 'R' -> word.has(31);
      case 'L' -> word.has(30);
      case 'C' -> word.has(12);
      case 'G' -> size == 3;
      case 'A' -> word.unsigned(30, 2) == 3;
      // What a plain load fills, or one that extends a sign.
      case 'T' -> word.has(23) ? !word.has(22) : word.unsigned(30, 2) == 3;
      // What is extended.
      case 'E' -> word.has(31) && word.unsigned(13, 2) == 3;
      default -> throw new IllegalArgumentException("no register is of the kind " + kind);
    };
  }
}
