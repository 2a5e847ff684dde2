package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Address;
import dev.hotline.annotator.attribution.arm64.Operand.Address.Mode;
import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.arm64.Operand.Shift;
import dev.hotline.annotator.attribution.arm64.Operand.Target;
import org.jspecify.annotations.Nullable;

/** Reads places in memory, and the targets of branches. */
final class AddressFields {
  private static final int PAGE_BITS = 12;

  private AddressFields() {}

  /** Null, for the name of another kind of field. */
  static @Nullable Field named(String name) {
    String[] parts = name.split(":", -1);
    return switch (parts[0]) {
      case "[n]" -> word -> at(word, 0, Mode.OFFSET);
      case "address" -> AddressFields::single;
      case "pair" -> AddressFields::pair;
      case "list" -> list(Integer.parseInt(parts[1]));
      case "scalable" -> AddressFields::scalable;
      case "spilled" ->
          word -> at(word, word.signed(16, 6) << 3 | word.unsigned(10, 3), Mode.VECTORS);
      case "relative" -> AddressFields::relative;
      case "target" -> target(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
      default -> null;
    };
  }

  private static Register base(Word word) {
    int number = word.register('n');
    return Register.general(number == Register.ZERO ? Register.STACK : number, true);
  }

  private static Address at(Word word, int offset, Mode mode) {
    return new Address(base(word), null, Operand.NONE, offset, mode);
  }

  private static Address indexed(Word word, boolean wide, Operand shift, Mode mode) {
    return new Address(base(word), Register.general(word.register('m'), wide), shift, 0, mode);
  }

  private static @Nullable Address single(Word word) {
    int size = word.size('m');
    int kind = word.unsigned(10, 2);
    if (word.has(24)) {
      return at(word, word.unsigned(10, 12) << size, Mode.OFFSET);
    } else if (!word.has(21)) {
      Mode mode = kind == 0 ? Mode.OFFSET : kind == 1 ? Mode.AFTER : Mode.BEFORE;
      return kind == 2 ? null : at(word, word.signed(12, 9), mode);
    }
    int option = word.unsigned(13, 3);
    boolean scales = word.has(12);
    String extension = option == 3 ? "lsl" : ValueFields.EXTENSIONS.get(option);
    Operand shift =
        option == 3 && !scales ? Operand.NONE : new Shift(extension, scales ? size : 0, scales);
    return kind == 2 ? indexed(word, word.has(13), shift, Mode.OFFSET) : null;
  }

  private static @Nullable Address pair(Word word) {
    int size = word.has(26) ? word.size('p') : 2 + word.unsigned(31, 1);
    int kind = word.unsigned(23, 2);
    Mode mode = kind == 1 ? Mode.AFTER : kind == 3 ? Mode.BEFORE : Mode.OFFSET;
    return size < 0 ? null : at(word, word.signed(15, 7) << size, mode);
  }

  private static Field list(int count) {
    return word -> {
      if (!word.has(23)) {
        return at(word, 0, Mode.OFFSET);
      }
      return word.register('m') == Register.ZERO
          ? at(word, count * (word.has(30) ? 16 : 8), Mode.AFTER)
          : indexed(word, true, Operand.NONE, Mode.AFTER);
    };
  }

  /** Where the lanes are narrower than what each loads, the word is of another instruction. */
  private static @Nullable Address scalable(Word word) {
    int size = word.unsigned(23, 2);
    if (word.size('w') < size) {
      return null;
    }
    return word.has(13)
        ? at(word, word.signed(16, 4), Mode.VECTORS)
        : indexed(word, true, size == 0 ? Operand.NONE : new Shift("lsl", size, true), Mode.OFFSET);
  }

  private static Target relative(Word word) {
    long distance = (long) word.signed(5, 19) << 2 | word.unsigned(29, 2);
    return new Target(
        word.has(31)
            ? ((word.address() >>> PAGE_BITS) + distance) << PAGE_BITS
            : word.address() + distance);
  }

  private static Field target(int lowest, int count) {
    return word ->
        new Target(word.address() + (long) word.signed(lowest, count) * Instruction.BYTES);
  }
}
