package dev.hotline.annotator.attribution.tree;

/** What a bytecode does, or a method that the JIT replaces with code of its own. */
public enum Action {
  /** A method's entry, which is no bytecode. */
  ENTER(0),
  RETURN(0),
  GOTO(0),
  IF_EQUAL(3),
  IF_ORDER(3),
  IF_FLOAT(3),
  SWITCH(3),
  THROW(3),
  /** A call whose callee's bytecode is in the tree. What is left of it tests the receiver. */
  INLINED(0),
  /** A call that an instruction makes. */
  CALL(10),
  /** A call that the JIT replaces with code of its own, of any kind. */
  INTRINSIC(2),
  /** A call with no instruction, whose callee is not at hand. It was inlined, or never ran. */
  UNKNOWN(2),
  /** Copies or clones an array. */
  COPY_ARRAY(4),
  NEW(2),
  CHECK_TYPE(2),
  /** Enters or leaves a monitor. */
  MONITOR(4),
  ATOMIC(4),
  GET_FIELD(1),
  PUT_FIELD(2),
  GET_ELEMENT(1),
  PUT_ELEMENT(2),
  LENGTH(1),
  /** Through {@code Unsafe} or a {@code VarHandle}. */
  GET_RAW(1),
  PUT_RAW(2),
  ADD(1),
  SUBTRACT(1),
  MULTIPLY(1),
  /** Division or remainder. */
  DIVIDE(2),
  NEGATE(1),
  AND(1),
  OR(1),
  XOR(1),
  SHIFT_LEFT(1),
  SHIFT_RIGHT(1),
  ROTATE(1),
  BITS(1),
  NARROW(1),
  /** A minimum, a maximum or an absolute value. */
  SELECT(1),
  FLOAT_ADD(1),
  FLOAT_MULTIPLY(1),
  FLOAT_DIVIDE(1),
  SQUARE_ROOT(1),
  MULTIPLY_ADD(1),
  CONVERT(1),
  /** Passes its operands on, as a conversion between int and long does. */
  PASS(0),
  CONSTANT(0),
  NOTHING(0);

  private final int length;

  Action(int length) {
    this.length = length;
  }

  /**
   * What it adds to a distance. That is more, the surer it is to leave code that keeps its place.
   */
  int length() {
    return length;
  }

  public boolean isIf() {
    return this == IF_EQUAL || this == IF_ORDER || this == IF_FLOAT;
  }

  public boolean isOfArray() {
    return this == GET_ELEMENT || this == PUT_ELEMENT || this == LENGTH || this == COPY_ARRAY;
  }

  /** Whether the JIT makes no code of it where all of its operands are constants. */
  boolean folds() {
    return isIf() || this == SWITCH || (ordinal() >= ADD.ordinal() && ordinal() <= PASS.ordinal());
  }

  /** Whether an instruction can ever stem from it. */
  public boolean makesCode() {
    return ordinal() < PASS.ordinal();
  }
}
