package dev.hotline.annotator.attribution.arm64;

/** An instruction's 32 bits, and where it stands. */
record Word(int bits, long address) {
  int unsigned(int lowest, int count) {
    return bits >>> lowest & (1 << count) - 1;
  }

  int signed(int lowest, int count) {
    return bits << (Integer.SIZE - lowest - count) >> (Integer.SIZE - count);
  }

  boolean has(int bit) {
    return unsigned(bit, 1) != 0;
  }

  /** The bits of the general registers with which it computes. */
  int width() {
    return has(31) ? Long.SIZE : Integer.SIZE;
  }

  /** The number in one of the four fields for registers, which are known by a letter. */
  int register(char field) {
    return unsigned(
        switch (field) {
          case 'd' -> 0;
          case 'n' -> 5;
          case 'a' -> 10;
          case 'm' -> 16;
          default -> throw new IllegalArgumentException("no register is called " + field);
        },
        5);
  }

  /**
   * The logarithm of the bytes in a value or a lane. Each class of instructions has it elsewhere,
   * and a letter says where. A capital doubles it. It is negative where the word has none.
   */
  int size(char source) {
    return switch (source) {
      case 'b', 'h', 's', 'd' -> "bhsd".indexOf(source);
      case 'z' -> unsigned(22, 2);
      case 'y' -> unsigned(22, 2) - 1;
      case 'w' -> unsigned(21, 2);
      case 'l' -> unsigned(10, 2);
      case 'f' -> 2 + unsigned(22, 1);
      case 'g' -> 1 + unsigned(22, 1);
      case 'e' -> 2 + unsigned(29, 1);
      case 'p' -> unsigned(30, 2) == 3 ? -1 : 2 + unsigned(30, 2);
      case 'm' -> has(26) && has(23) ? 4 : unsigned(30, 2);
      case 't' -> floatSize(unsigned(22, 2));
      case 'o' -> floatSize(unsigned(15, 2));
      case 'i' -> unsigned(16, 4) == 0 ? -1 : Integer.numberOfTrailingZeros(unsigned(16, 4));
      case 'j', 'k' -> log(shiftCode(source)) - 3;
      case 'n' -> Math.max(0, log(unsigned(17, 1) << 6 | (~unsigned(5, 6) & 63)) - 3);
      case 'Z', 'J' -> doubled(size(Character.toLowerCase(source)));
      default -> throw new IllegalArgumentException("no size is called " + source);
    };
  }

  /** A vector's shift has the size of its lanes and its distance in one number. */
  int shiftCode(char source) {
    return source == 'j' ? unsigned(16, 7) : unsigned(22, 2) << 5 | unsigned(16, 5);
  }

  private static int doubled(int size) {
    return size < 0 ? size : size + 1;
  }

  private static int floatSize(int type) {
    return type == 3 ? 1 : type == 2 ? -1 : 2 + type;
  }

  static int log(int value) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(value);
  }
}
