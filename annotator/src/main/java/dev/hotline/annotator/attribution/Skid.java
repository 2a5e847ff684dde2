package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.ControlFlow;
import dev.hotline.annotator.attribution.x86.Insn;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the instruction that took the time. An interrupt waits for the instruction that is stalled,
 * so its address is that of the next one to run.
 */
final class Skid {
  private static final int MAX_PADDING = 8;
  private static final int HEAT_REACH = 12;

  // Code that was never sampled may still have run.
  private static final double LEAST_HEAT = 0.02;

  private final Machine code;
  private final ControlFlow flow;
  private final long[] samples;

  /** Takes the samples at each instruction's address, which tell hot paths from cold ones. */
  Skid(Machine code, ControlFlow flow, long[] samples) {
    this.code = code;
    this.flow = flow;
    this.samples = samples;
  }

  /** The instructions that may have been stalled when the thread was interrupted at this one. */
  List<Share> culprits(int index) {
    List<Share> shares = new ArrayList<>();
    // Some processors abandon a division for an interrupt. On others, what runs before it is its
    // own.
    if (code.op(index) != Op.DIVIDE || code.insn(index).operation().floating()) {
      addPredecessors(index, index, 0, shares);
    }
    return shares.isEmpty() ? List.of(new Share(index, 1)) : shares;
  }

  private void addPredecessors(int sampled, int index, int padding, List<Share> shares) {
    for (int before : flow.predecessors(index)) {
      if (code.op(before) != Op.NOTHING) {
        shares.add(new Share(before, heat(before, sampled) * slowness(before)));
      } else if (padding < MAX_PADDING) {
        addPredecessors(sampled, before, padding + 1, shares);
      }
    }
  }

  /**
   * How often the way to an instruction runs, going by its samples other than those that are being
   * shared out. Behind a slow instruction, it takes fewer runs to gather a sample.
   */
  private double heat(int index, int sampled) {
    double total = 0;
    double weight = 1;
    int at = index;
    for (int steps = 0; steps < HEAT_REACH; steps++) {
      int[] before = livePredecessors(at);
      if (at != sampled && samples[at] > 0) {
        double stall = before.length == 0 ? 1 : Math.max(1, slowness(before[0]));
        total += weight * (double) samples[at] / stall;
      }
      if (before.length == 0 || (before.length > 1 && before[0] != at - 1)) {
        break;
      }
      at = before[0];
      weight /= code.isConditional(at) ? 2 : 1;
    }
    return LEAST_HEAT + total / HEAT_REACH;
  }

  /** The padding that aligns a jump's target may itself be reached by nothing. */
  private int[] livePredecessors(int index) {
    int[] all = flow.predecessors(index);
    int start = index;
    while (start > Math.max(0, index - MAX_PADDING) && code.op(start - 1) == Op.NOTHING) {
      start--;
    }
    boolean dead = start < index && flow.predecessors(start).length == 0 && start > 0;
    return dead ? Arrays.copyOfRange(all, 1, all.length) : all;
  }

  /** About how long an instruction of a kind holds the ones behind it up. */
  private double slowness(int index) {
    Insn insn = code.insn(index);
    if (code.isLocked(index)) {
      return 32;
    }
    if (insn.loads()) {
      return 8;
    }
    return switch (insn.op()) {
      case DIVIDE, SQUARE_ROOT -> 16;
      case CALL, STORE, MULTIPLY, MULTIPLY_ADD, CONVERT -> 4;
      case JUMP, COPY, CONSTANT -> 0.25;
      default -> insn.operation().floating() ? 4 : 1;
    };
  }
}
