package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.rules.Evidence;
import dev.hotline.annotator.attribution.x86.DataFlow;
import dev.hotline.annotator.attribution.x86.Insn;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.ArrayList;
import java.util.List;

/**
 * Shares time between integer multiplications and the one-cycle instruction that follows and uses
 * them. On some processors a stall of three cycles is too short for an interrupt, which then comes
 * an instruction later. On all of them the user can finish one cycle after the product.
 */
final class Products {
  private static final int MULTIPLY_CYCLES = 3;
  private static final int MAX_PRODUCTS = 3;
  private static final int MAX_MOVES = 3;

  private final Evidence evidence;
  private final Machine code;

  Products(Evidence evidence) {
    this.evidence = evidence;
    this.code = evidence.code();
  }

  /** The instructions that take their time together with this one, by their parts of it. */
  List<Share> around(int index) {
    int last = index;
    for (int steps = 0; steps < MAX_PRODUCTS && last != Machine.NONE && isProduct(last); steps++) {
      last = user(last);
    }
    if (last == Machine.NONE || isProduct(last)) {
      return List.of(new Share(index, 1));
    }
    List<Share> chain = new ArrayList<>(List.of(new Share(last, 1)));
    for (int at = feeder(last);
        at != Machine.NONE && chain.size() <= MAX_PRODUCTS;
        at = feeder(at)) {
      chain.add(new Share(at, MULTIPLY_CYCLES));
    }
    return chain;
  }

  private int feeder(int index) {
    int before = neighbour(index, -1);
    return before != Machine.NONE && feeds(before, index) ? before : Machine.NONE;
  }

  private int user(int index) {
    int after = neighbour(index, 1);
    return after != Machine.NONE && feeds(index, after) ? after : Machine.NONE;
  }

  private boolean feeds(int product, int user) {
    return isProduct(product)
        && (isProduct(user) || code.insn(user).takesOneCycle())
        && evidence.values().inputsOf(user).contains(new DataFlow.Input(List.of(product)));
  }

  /** The nearest instruction of the same run, in one direction, that is more than a move. */
  private int neighbour(int index, int step) {
    int start = evidence.flow().runStart(index);
    int end = evidence.flow().runEnd(index);
    for (int at = index + step;
        at >= start && at <= end && Math.abs(at - index) <= MAX_MOVES + 1;
        at += step) {
      if (code.op(at) != Op.COPY && code.op(at) != Op.CONSTANT) {
        return at;
      }
    }
    return Machine.NONE;
  }

  private boolean isProduct(int index) {
    Insn insn = code.insn(index);
    return insn.op() == Op.MULTIPLY && insn.isOnIntegerRegisters();
  }
}
