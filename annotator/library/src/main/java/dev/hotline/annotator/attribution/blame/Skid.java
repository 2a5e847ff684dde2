package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.ControlFlow;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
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

  private final MachineCode code;
  private final ControlFlow flow;
  private final long[] samples;

  /** Takes the samples at each instruction's address, which tell hot paths from cold ones. */
  Skid(Steps steps, long[] samples) {
    this.code = steps.code();
    this.flow = steps.flow();
    this.samples = samples;
  }

  /** The instructions that may have been stalled when the thread was interrupted at this one. */
  List<Share> culprits(int index) {
    List<Share> shares = new ArrayList<>();
    // Some processors abandon a division for an interrupt. On others, what runs before it is its
    // own, unless that can stall too.
    if (code.op(index) != Op.DIVIDE || followsStall(index)) {
      addPredecessors(index, index, 0, shares);
    }
    return shares.isEmpty() ? List.of(new Share(index, 1)) : shares;
  }

  private boolean followsStall(int index) {
    return index > 0 && code.fallsThrough(index - 1) && slowness(code.mainPart(index - 1)) > 1;
  }

  private void addPredecessors(int sampled, int index, int padding, List<Share> shares) {
    for (int before : flow.predecessors(index)) {
      if (!isPadding(before)) {
        int main = code.mainPart(before);
        shares.add(new Share(main, heat(before, sampled) * slowness(main)));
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
    while (start > Math.max(0, index - MAX_PADDING) && isPadding(start - 1)) {
      start--;
    }
    boolean dead = start < index && flow.predecessors(start).length == 0 && start > 0;
    return dead ? Arrays.copyOfRange(all, 1, all.length) : all;
  }

  private boolean isPadding(int index) {
    return code.op(index) == Op.PADDING;
  }

  /** About how long an instruction of a kind holds the ones behind it up. */
  private double slowness(int index) {
    Insn insn = code.insn(index);
    if (insn.op() == Op.ATOMIC || insn.op() == Op.FENCE) {
      return 32;
    } else if (insn.access().loadsHeap()) {
      return 8;
    }
    return switch (insn.op()) {
      case DIVIDE, FLOAT_DIVIDE, SQUARE_ROOT -> 16;
      case JUMP, COPY, CONSTANT -> 0.25;
      default ->
          insn.op().isSlow() || insn.op().isCall() || insn.op().role() == Op.Role.STORE ? 4 : 1;
    };
  }
}
