package dev.hotline.annotator.attribution.op;

/** What an instruction or a bytecode does, whatever the width or the number of its operands. */
public enum Op {
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** Division or remainder. */
  DIVIDE,
  NEGATE,
  AND,
  OR,
  XOR,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  ROTATE,
  /** Counts or reorders bits. */
  BITS,
  SQUARE_ROOT,
  MULTIPLY_ADD,
  /** Picks one of two values with no branch, as a minimum does. */
  SELECT,
  /** To, from or between floating-point types, or a rounding. */
  CONVERT,
  /** To a byte, a short or a char. */
  NARROW,
  LOAD,
  STORE,
  COMPARE,
  /** A conditional jump or a switch. */
  BRANCH,
  JUMP,
  CALL,
  RETURN,
  /** Leaves its value as it is: a move, a spill, or a conversion between int and long. */
  COPY,
  CONSTANT,
  /** The instruction {@code lea}, which adds and scales for addresses and for arithmetic alike. */
  ADDRESS,
  /** The instruction that tests for a safepoint. */
  POLL,
  /** A bytecode that the JIT expands into code of any kind: an allocation, a lock, a type test. */
  EXPANSION,
  /** An instruction with no counterpart, such as a shuffle or a prefetch. */
  OTHER,
  /** Padding, or a bytecode that never becomes an instruction. */
  NOTHING;

  /** Whether an instruction of this kind only serves the one that uses its result. */
  public boolean isHelper() {
    return this == COMPARE || this == COPY || this == CONSTANT || this == OTHER || this == NOTHING;
  }
}
