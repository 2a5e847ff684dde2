package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a branch the time in which the processor recovers from guessing it wrong. The branch has
 * retired by then, so the samples fall on the first instructions of the arm that was right. Those
 * that compute in one cycle cannot have taken that time themselves.
 */
final class Mispredictions {
  private static final int WINDOW = 5;

  // A branch is guessed wrong in both directions, so one arm alone shows no misprediction.
  private static final int MAX_IMBALANCE = 3;
  private static final int FEW_SAMPLES = 2;

  private final Steps steps;
  private final MachineCode code;
  private final Stalls stalls;
  private final Map<Integer, List<Share>> moved = new HashMap<>();

  /** Takes the samples that skid alone gives each instruction. */
  Mispredictions(Steps steps, Stalls stalls) {
    this.steps = steps;
    this.code = steps.code();
    this.stalls = stalls;
    for (int index = 0; index < code.size(); index++) {
      int target = code.target(index);
      if (code.op(index).isBranch()
          && code.leader(index) == index
          && target != MachineCode.NONE
          && (isSampled(index + 1) || isSampled(target))
          && isLive(index + 1)
          && isLive(target)) {
        weigh(index, window(index + 1), window(target));
      }
    }
  }

  private boolean isSampled(int start) {
    double total = 0;
    for (int at = start; at < Math.min(code.size(), start + WINDOW); at++) {
      total += stalls.at(at);
    }
    return total > 0;
  }

  private boolean isLive(int arm) {
    return arm < code.size() && steps.flow().slowCall(arm) == MachineCode.NONE;
  }

  /** The first instructions of an arm, as far as one that may take time of its own. */
  private List<Integer> window(int arm) {
    List<Integer> found = new ArrayList<>();
    for (int at = arm; at != MachineCode.NONE && found.size() < WINDOW; ) {
      Insn insn = code.insn(at);
      if (takesTime(at) || found.contains(at)) {
        break;
      } else if (insn.op() != Op.PADDING) {
        found.add(at);
      }
      at = code.fallsThrough(at) ? at + 1 : code.target(at);
    }
    return found;
  }

  /** So does one that waits for slow arithmetic, which an earlier round may have begun. */
  private boolean takesTime(int index) {
    Op op = code.op(code.leader(index));
    return op.role() == Op.Role.CONTROL
        || op.isSlow()
        || steps.values().makers(index).anyMatch(maker -> code.op(maker).isSlow());
  }

  private void weigh(int branch, List<Integer> one, List<Integer> other) {
    double first = quickStalls(one);
    double second = quickStalls(other);
    double usual = usualStall(branch) * Math.max(quickCount(one), quickCount(other));
    double excess = first + second > usual ? 1 - usual / (first + second) : 0;
    double ofFirst = Math.min(first * excess, MAX_IMBALANCE * total(other) + FEW_SAMPLES);
    double ofSecond = Math.min(second * excess, MAX_IMBALANCE * total(one) + FEW_SAMPLES);
    List<Integer> rest = new ArrayList<>();
    moveQuick(branch, one, ofFirst / first, rest);
    moveQuick(branch, other, ofSecond / second, rest);
    // After a wrong guess, even a load that hits the cache stalls, for as long again at most.
    double exposed = ofFirst + ofSecond;
    double waited = total(rest);
    rest.forEach(index -> move(index, branch, Math.min(1, exposed / waited)));
  }

  private void moveQuick(int branch, List<Integer> window, double part, List<Integer> rest) {
    int quick = quickCount(window);
    for (int i = 0; i < window.size(); i++) {
      if (i < quick) {
        move(window.get(i), branch, part);
      } else if (!rest.contains(window.get(i))) {
        rest.add(window.get(i));
      }
    }
  }

  private void move(int index, int branch, double part) {
    if (stalls.at(index) > 0 && part > 0 && !moved.containsKey(index)) {
      moved.put(index, List.of(new Share(branch, part), new Share(index, 1 - part)));
    }
  }

  /** How many instructions come before the first that may wait for memory. */
  private int quickCount(List<Integer> window) {
    int count = 0;
    while (count < window.size() && !code.insn(window.get(count)).access().isInHeap()) {
      count++;
    }
    return count;
  }

  private double quickStalls(List<Integer> window) {
    return total(window.subList(0, quickCount(window)));
  }

  private double total(List<Integer> instructions) {
    double total = 0;
    for (int index : instructions) {
      total += stalls.at(index);
    }
    return total;
  }

  /**
   * What a quick instruction takes that runs as often as the branch, with nothing to recover from.
   */
  private double usualStall(int branch) {
    int before = Math.max(steps.flow().runStart(branch), branch - 1);
    return Math.min(stalls.at(before), stalls.at(branch));
  }

  /** The instructions that caused this one's time, by their parts of it. */
  List<Share> behind(int index) {
    return moved.getOrDefault(index, List.of(new Share(index, 1)));
  }
}
