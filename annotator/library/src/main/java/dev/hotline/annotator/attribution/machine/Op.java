package dev.hotline.annotator.attribution.machine;

import java.util.Map;

/** What an instruction does, whatever the width or the number of its operands. */
public enum Op {
  /** Builds the frame. */
  ENTRY(Role.CONTROL),
  RETURN(Role.CONTROL),
  /** Tests for a safepoint. */
  POLL(Role.CONTROL),
  /** Calls a Java method. */
  CALL(Role.CONTROL),
  /** Calls the JVM, as for an object or a monitor. */
  CALL_JVM(Role.CONTROL),
  /** Calls a stub or a C function. That is no safepoint, so it may have no record. */
  CALL_STUB(Role.CONTROL),
  /** Leaves compiled code for the interpreter, never to return. */
  TRAP(Role.CONTROL),
  BRANCH_EQUAL(Role.CONTROL),
  BRANCH_ORDER(Role.CONTROL),
  /** On an unsigned comparison, as for an array's bounds. */
  BRANCH_BOUND(Role.CONTROL),
  BRANCH_FLOAT(Role.CONTROL),
  BRANCH_CLASS(Role.CONTROL),
  /** Jumps through a table. */
  SWITCH(Role.CONTROL),
  /** The collector's barrier before a store. */
  PRE_BARRIER(Role.CONTROL),
  POST_BARRIER(Role.CONTROL),
  /** Enters or leaves a monitor. */
  LOCK(Role.CONTROL),
  ATOMIC(Role.CONTROL),
  FENCE(Role.CONTROL),

  /** From a fixed offset. */
  LOAD(Role.LOAD),
  /** From an offset that is in a register. */
  LOAD_ELEMENT(Role.LOAD),
  /** What a load is, if it is of an array and from the offset of its length. */
  LOAD_LENGTH(Role.LOAD),
  STORE(Role.STORE),
  STORE_ELEMENT(Role.STORE),

  ADD(Role.COMPUTE),
  SUBTRACT(Role.COMPUTE),
  MULTIPLY(Role.COMPUTE),
  /** Division or remainder. */
  DIVIDE(Role.COMPUTE),
  NEGATE(Role.COMPUTE),
  AND(Role.COMPUTE),
  OR(Role.COMPUTE),
  XOR(Role.COMPUTE),
  SHIFT_LEFT(Role.COMPUTE),
  SHIFT_RIGHT(Role.COMPUTE),
  ROTATE(Role.COMPUTE),
  /** Counts or reorders bits. */
  BITS(Role.COMPUTE),
  /** Adds and scales, for addresses and for arithmetic alike. */
  ADDRESS(Role.COMPUTE),
  /** To a byte, a short or a char. */
  NARROW(Role.COMPUTE),
  /** Picks one of two values with no branch, as a minimum does. */
  SELECT(Role.COMPUTE),
  FLOAT_ADD(Role.COMPUTE),
  FLOAT_SUBTRACT(Role.COMPUTE),
  FLOAT_MULTIPLY(Role.COMPUTE),
  FLOAT_DIVIDE(Role.COMPUTE),
  SQUARE_ROOT(Role.COMPUTE),
  MULTIPLY_ADD(Role.COMPUTE),
  /** To, from or between floating-point types, or a rounding. */
  CONVERT(Role.COMPUTE),
  /** An instruction with no counterpart in Java, such as a shuffle. */
  OTHER(Role.COMPUTE),

  COMPARE(Role.HELPER),
  COMPARE_FLOAT(Role.HELPER),
  /** Loads an object's class, or works on it. */
  CLASS(Role.HELPER),
  /** Works on the JVM's data for the current thread, such as its allocation buffer. */
  THREAD(Role.HELPER),
  /** Counts a branch, a call or a receiver, as C1's code does for C2. */
  COUNTER(Role.HELPER),
  /** Leaves its value as it is: a move, a spill, or a change in a pointer's encoding. */
  COPY(Role.HELPER),
  /** Works out the address for a load or a store that cannot do so itself. */
  POINTER(Role.HELPER),
  /** Keeps an earlier access before the later ones, which some processors do unasked. */
  ORDERING(Role.HELPER),
  CONSTANT(Role.HELPER),
  JUMP(Role.HELPER),
  PADDING(Role.HELPER),
  /** Makes no value, as a prefetch does. */
  NOTHING(Role.HELPER),
  /** The decoder does not know it, so it keeps the JVM's line. */
  UNKNOWN(Role.HELPER);

  /** How freely the JIT moves an operation. */
  public enum Role {
    /** These keep the order of the bytecode. */
    CONTROL,
    LOAD,
    STORE,
    COMPUTE,
    /** No bytecode answers to these. They serve the instruction that uses their result. */
    HELPER
  }

  private final Role role;

  Op(Role role) {
    this.role = role;
  }

  /** What a direct call is, going by the names of the JVM's stubs. */
  public static Op calling(long target, Map<Long, String> stubs) {
    String name = stubs.getOrDefault(target, "");
    if (name.contains("ncommon")) { // With a capital in some JDKs.
      return TRAP;
    }
    boolean links = name.contains("resolve") || name.endsWith("table stub");
    return links || (name.isEmpty() && !stubs.isEmpty()) ? CALL : CALL_JVM;
  }

  public Role role() {
    return role;
  }

  public boolean isCall() {
    return this == CALL || this == CALL_JVM || this == CALL_STUB || this == TRAP;
  }

  public boolean isBranch() {
    return ordinal() >= BRANCH_EQUAL.ordinal() && ordinal() <= BRANCH_CLASS.ordinal();
  }

  /** Whether it is arithmetic that takes several cycles. */
  public boolean isSlow() {
    return this == MULTIPLY
        || this == DIVIDE
        || this == BITS
        || (ordinal() >= FLOAT_ADD.ordinal() && ordinal() <= CONVERT.ordinal());
  }
}
