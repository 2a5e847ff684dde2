package dev.hotline.annotator.attribution.arm64;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A part of an instruction. Each prints as GNU's disassembler has it. */
sealed interface Operand {
  /** One that is left out, as a shift by zero is. */
  Operand NONE = new Name("");

  /**
   * A register, or a lane of one.
   *
   * @param number for a general register, {@link #ZERO} and {@link #STACK} too
   * @param size the logarithm of its bytes, or of those of one lane
   * @param detail the count of a vector's lanes, or the index of one lane
   */
  record Register(Shape shape, int number, int size, int detail) implements Operand {
    static final int ZERO = 31;
    static final int STACK = 32;
    static final int NO_SIZE = -1;

    enum Shape {
      GENERAL,
      SCALAR,
      VECTOR,
      LANE,
      SCALABLE,
      PREDICATE
    }

    static Register general(int number, boolean wide) {
      return new Register(Shape.GENERAL, number, wide ? 3 : 2, 0);
    }

    boolean isGeneral(int which) {
      return shape == Shape.GENERAL && number == which;
    }

    /** Whether it is a general register with all of its 64 bits. */
    boolean isWide() {
      return shape == Shape.GENERAL && size == 3;
    }

    /** A scalable vector has at least as many. */
    int bytes() {
      return shape == Shape.SCALABLE
          ? 16
          : (shape == Shape.VECTOR ? detail : 1) << Math.max(0, size);
    }

    @Override
    public String toString() {
      String letter = size == NO_SIZE ? "" : "bhsdq".substring(size, size + 1);
      String suffix = letter.isEmpty() ? "" : "." + letter;
      return switch (shape) {
        case GENERAL ->
            number == STACK
                ? (isWide() ? "sp" : "wsp")
                : (isWide() ? "x" : "w") + (number == ZERO ? "zr" : number);
        case SCALAR -> letter + number;
        case VECTOR -> "v" + number + "." + detail + letter;
        case LANE -> "v" + number + suffix + "[" + detail + "]";
        case SCALABLE -> "z" + number + suffix;
        case PREDICATE -> "p" + number + suffix;
      };
    }
  }

  /** Vector registers in a row. */
  record Group(Register first, int count) implements Operand {
    Register get(int index) {
      return new Register(first.shape, (first.number + index) % 32, first.size, first.detail);
    }

    @Override
    public String toString() {
      return count > 2 && first.number + count <= 32
          ? "{" + first + "-" + get(count - 1) + "}"
          : IntStream.range(0, count)
              .mapToObj(index -> get(index).toString())
              .collect(Collectors.joining(", ", "{", "}"));
    }
  }

  record Immediate(long value, boolean hexadecimal) implements Operand {
    @Override
    public String toString() {
      return hexadecimal ? "#0x" + Long.toHexString(value) : "#" + value;
    }
  }

  /** What is done to the operand before it: a shift, or an extension and a shift to the left. */
  record Shift(String kind, int amount, boolean showsAmount) implements Operand {
    @Override
    public String toString() {
      return showsAmount ? kind + " #" + amount : kind;
    }
  }

  /** A place in memory. The offset is in bytes, or for {@code VECTORS} in whole vectors. */
  record Address(
      Register base, @Nullable Register index, Operand shift, int offset, Address.Mode mode)
      implements Operand {
    enum Mode {
      OFFSET,
      VECTORS,
      /** The base is moved first. */
      BEFORE,
      AFTER
    }

    @Override
    public String toString() {
      String added =
          index == null ? ", #" + offset : ", " + index + (shift.equals(NONE) ? "" : ", " + shift);
      boolean plain = index == null && offset == 0;
      return switch (mode) {
        case OFFSET -> "[" + base + (plain ? "" : added) + "]";
        case VECTORS -> "[" + base + (plain ? "" : added + ", mul vl") + "]";
        case BEFORE -> "[" + base + added + "]!";
        case AFTER -> "[" + base + "]" + added;
      };
    }
  }

  /** An address that is relative to the instruction's own. */
  record Target(long address) implements Operand {
    @Override
    public String toString() {
      return "0x" + Long.toHexString(address);
    }
  }

  /** The flags are tested for it. */
  record Test(String condition) implements Operand {
    @Override
    public String toString() {
      return condition;
    }
  }

  /** One that holds none of the program's values, and is no integer. */
  record Name(String text) implements Operand {
    @Override
    public String toString() {
      return text;
    }
  }
}
