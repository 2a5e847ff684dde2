package dev.hotline.format;

/** Steps over the instructions of a {@link ClassFileReader}. */
final class Instructions {
  static final int GETSTATIC = 178;

  private static final int IINC = 132;
  private static final int TABLESWITCH = 170;
  private static final int LOOKUPSWITCH = 171;
  private static final int INVOKEVIRTUAL = 182;
  private static final int INVOKEINTERFACE = 185;
  private static final int WIDE = 196;
  // The length of each instruction as a digit, by opcode, in rows of fifty. It is 0 where it
  // varies.
  private static final String LENGTHS =
      "11111111111111112323322222111111111111111111111111"
          + "11112222211111111111111111111111111111111111111111"
          + "11111111111111111111111111111111311111111111111111"
          + "11133333333333333332001111113333333553231133110433"
          + "55";

  private Instructions() {}

  /** All calls do but {@code invokedynamic}. */
  static boolean namesCallee(int opcode) {
    return opcode >= INVOKEVIRTUAL && opcode <= INVOKEINTERFACE;
  }

  /** Where the next instruction lies in the file, in a method whose first is at {@code start}. */
  static int next(ClassFileReader in, int start, int at) {
    int opcode = in.u1(at);
    switch (opcode) {
      case WIDE:
        return at + (in.u1(at + 1) == IINC ? 6 : 4);
      case TABLESWITCH:
      case LOOKUPSWITCH:
        return afterSwitch(in, opcode, at + 4 - (at - start) % 4);
      default:
        return at + LENGTHS.charAt(opcode) - '0';
    }
  }

  private static int afterSwitch(ClassFileReader in, int opcode, int operands) {
    long words =
        opcode == TABLESWITCH
            ? 4L + in.u4(operands + 8) - in.u4(operands + 4)
            : 2 + 2L * in.u4(operands + 4);
    if (words < 0) {
      throw new IllegalArgumentException("a switch has a negative length");
    }
    return Math.toIntExact(operands + 4 * words);
  }
}
