package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shares time between integer multiplications and the one-cycle instruction that follows and uses
 * them. On some processors a stall of three cycles is too short for an interrupt, which then comes
 * an instruction later. On all of them the user can finish one cycle after the product.
 */
final class MultiplySkid {
  private static final int MULTIPLY_CYCLES = 3;
  private static final int MAX_PRODUCTS = 3;
  private static final int MAX_MOVES = 3;

  private final Steps steps;
  private final MachineCode code;

  MultiplySkid(Steps steps) {
    this.steps = steps;
    this.code = steps.code();
  }

  /** The instructions that take their time together with this one, by their parts of it. */
  List<Share> around(int index) {
    int last = index;
    for (int steps = 0;
        steps < MAX_PRODUCTS && last != MachineCode.NONE && isProduct(last);
        steps++) {
      last = user(last);
    }
    if (last == MachineCode.NONE || isProduct(last)) {
      return List.of(new Share(index, 1));
    }
    List<Share> chain = new ArrayList<>(List.of(new Share(last, 1)));
    for (int at = feeder(last);
        at != MachineCode.NONE && chain.size() <= MAX_PRODUCTS;
        at = feeder(at)) {
      chain.add(new Share(at, MULTIPLY_CYCLES));
    }
    return chain;
  }

  private int feeder(int index) {
    int before = neighbour(index, -1);
    return before != MachineCode.NONE && feeds(before, index) ? before : MachineCode.NONE;
  }

  private int user(int index) {
    int after = neighbour(index, 1);
    return after != MachineCode.NONE && feeds(index, after) ? after : MachineCode.NONE;
  }

  private boolean feeds(int product, int user) {
    return isProduct(product)
        && (isProduct(user) || takesOneCycle(user))
        && Stream.of(steps.values().operands(user))
            .anyMatch(it -> it.length == 1 && it[0] == product);
  }

  /** The nearest instruction of the same run, in one direction, that is more than a move. */
  private int neighbour(int index, int step) {
    int start = steps.flow().runStart(index);
    int end = steps.flow().runEnd(index);
    for (int at = index + step;
        at >= start && at <= end && Math.abs(at - index) <= MAX_MOVES + 1;
        at += step) {
      if (code.op(at) != Op.COPY && code.op(at) != Op.CONSTANT) {
        return at;
      }
    }
    return MachineCode.NONE;
  }

  private boolean isProduct(int index) {
    return code.op(index) == Op.MULTIPLY && isOnIntegerRegisters(index);
  }

  private boolean takesOneCycle(int index) {
    Op op = code.op(index);
    return op.role() == Op.Role.COMPUTE
        && !op.isSlow()
        && op != Op.SELECT
        && op != Op.OTHER
        && isOnIntegerRegisters(index);
  }

  private boolean isOnIntegerRegisters(int index) {
    Insn insn = code.insn(index);
    return !insn.access().loadsHeap() && (insn.writes() & Insn.VECTORS) == 0;
  }
}
