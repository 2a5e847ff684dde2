package dev.hotline.annotator.attribution.op;

import static dev.hotline.annotator.attribution.op.Op.ADD;
import static dev.hotline.annotator.attribution.op.Op.ADDRESS;
import static dev.hotline.annotator.attribution.op.Op.AND;
import static dev.hotline.annotator.attribution.op.Op.BRANCH;
import static dev.hotline.annotator.attribution.op.Op.CALL;
import static dev.hotline.annotator.attribution.op.Op.COMPARE;
import static dev.hotline.annotator.attribution.op.Op.JUMP;
import static dev.hotline.annotator.attribution.op.Op.MULTIPLY;
import static dev.hotline.annotator.attribution.op.Op.NARROW;
import static dev.hotline.annotator.attribution.op.Op.NEGATE;
import static dev.hotline.annotator.attribution.op.Op.OTHER;
import static dev.hotline.annotator.attribution.op.Op.POLL;
import static dev.hotline.annotator.attribution.op.Op.ROTATE;
import static dev.hotline.annotator.attribution.op.Op.SELECT;
import static dev.hotline.annotator.attribution.op.Op.SHIFT_LEFT;
import static dev.hotline.annotator.attribution.op.Op.SHIFT_RIGHT;
import static dev.hotline.annotator.attribution.op.Op.SUBTRACT;
import static dev.hotline.annotator.attribution.op.Op.XOR;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An operation and the kind of number that it works on.
 *
 * @param floating true only for arithmetic on floats or doubles
 */
public record Operation(Op op, boolean floating) {
  private static final List<Operation> PLAIN =
      Stream.of(Op.values()).map(op -> new Operation(op, false)).toList();
  private static final Set<Op> FOR_SUM = EnumSet.of(ADD, SUBTRACT, NEGATE, ADDRESS);
  private static final Set<Op> FOR_PRODUCT = EnumSet.of(SHIFT_LEFT, ADD, SUBTRACT, NEGATE, ADDRESS);
  private static final Set<Op> FOR_QUOTIENT =
      EnumSet.of(MULTIPLY, SHIFT_RIGHT, SHIFT_LEFT, ADD, SUBTRACT, NEGATE, AND, ADDRESS, SELECT);
  private static final Set<Op> FOR_CHECK = EnumSet.of(COMPARE, BRANCH);
  private static final Set<Op> FOR_CHOICE = EnumSet.of(COMPARE, SELECT, JUMP, POLL);

  public static Operation of(Op op) {
    return PLAIN.get(op.ordinal());
  }

  /**
   * How well an instruction answers to this bytecode.
   *
   * @param byConstant whether an operand is constant, so that the JIT can pick cheaper instructions
   */
  public Fit fit(Operation instruction, boolean byConstant) {
    Op made = instruction.op;
    if (op == Op.NOTHING || op == Op.CONSTANT || op == Op.COPY) {
      return Fit.NONE;
    }
    if (made == op && instruction.floating == floating) {
      return Fit.SAME;
    }
    if (op == ADD && made == ADDRESS && !floating) {
      return Fit.SAME;
    }
    boolean related =
        floating ? floatingMakes(instruction, byConstant) : makes(instruction, byConstant);
    return related ? Fit.RELATED : Fit.NONE;
  }

  private boolean floatingMakes(Operation instruction, boolean byConstant) {
    Op made = instruction.op;
    return switch (op) {
      case ADD, SUBTRACT -> made == OTHER || (instruction.floating && FOR_SUM.contains(made));
      case MULTIPLY -> byConstant && instruction.floating && made == ADD;
      case DIVIDE -> made == CALL || (byConstant && instruction.floating && made == MULTIPLY);
      case NEGATE -> made == XOR;
      default -> false;
    };
  }

  private boolean makes(Operation instruction, boolean byConstant) {
    Op made = instruction.op;
    if (op == CALL || op == Op.EXPANSION) {
      return true;
    }
    if (instruction.floating) {
      return false;
    }
    return switch (op) {
      case ADD -> FOR_SUM.contains(made) || made == ROTATE || made == OTHER;
      case SUBTRACT, NEGATE -> FOR_SUM.contains(made);
      case MULTIPLY -> made == OTHER || (byConstant && FOR_PRODUCT.contains(made));
      case DIVIDE ->
          FOR_CHECK.contains(made) || made == CALL || (byConstant && FOR_QUOTIENT.contains(made));
      case AND -> made == NARROW || made == COMPARE;
      case OR, XOR -> made == ROTATE;
      case SHIFT_LEFT -> made == ADDRESS || made == ADD;
      case SHIFT_RIGHT -> made == NARROW || made == AND;
      case NARROW -> made == AND || made == SHIFT_RIGHT || made == SHIFT_LEFT;
      case SELECT ->
          FOR_CHECK.contains(made)
              || made == AND
              || made == XOR
              || made == SUBTRACT
              || made == NEGATE
              || made == SHIFT_RIGHT;
      case ROTATE -> made == SHIFT_LEFT || made == SHIFT_RIGHT || made == Op.OR || made == NEGATE;
      case BITS, CONVERT -> made == OTHER || made == CALL;
      case LOAD -> FOR_CHECK.contains(made);
      case STORE -> FOR_CHECK.contains(made) || made == OTHER;
      case COMPARE -> made == SELECT || made == BRANCH;
      case BRANCH -> FOR_CHOICE.contains(made);
      case JUMP, RETURN -> made == POLL || made == JUMP;
      default -> false;
    };
  }
}
