package dev.hotline.annotator.attribution.blame;

import dev.hotline.annotator.attribution.machine.ControlFlow;
import dev.hotline.annotator.attribution.machine.DataFlow;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Shares out the divider's time in a loop whose iterations overlap. While one iteration waits for
 * its last division, the divider works on the next one's first. Those then retire at once and are
 * never sampled, though each held the divider as long as any other.
 */
final class OverlappedDivisions {
  // A loop may be entered after its first few instructions, which prepare the next round.
  private static final int MAX_LEAD_IN = 8;

  private final MachineCode code;
  private final ControlFlow flow;
  private final DataFlow values;
  private final Map<Integer, int[]> byLoop = new HashMap<>();

  OverlappedDivisions(Steps steps) {
    this.code = steps.code();
    this.flow = steps.flow();
    this.values = steps.values();
  }

  /** The instructions that take their time together with this one, by their parts of it. */
  List<Share> around(int index) {
    // One that reads memory may be waiting for that.
    return !usesDivider(index) || code.insn(index).access().loadsHeap()
        ? List.of(new Share(index, 1))
        : IntStream.of(equalsOf(index)).mapToObj(equal -> new Share(equal, 1)).toList();
  }

  /** One unit divides floats and doubles, and takes their roots. */
  private boolean usesDivider(int index) {
    return code.op(index) == Op.FLOAT_DIVIDE || code.op(index) == Op.SQUARE_ROOT;
  }

  private int[] equalsOf(int index) {
    int[] divisions = byLoop.computeIfAbsent(flow.runStart(index), this::overlappingDivisions);
    return Arrays.binarySearch(divisions, index) < 0
        ? new int[] {index}
        : IntStream.of(divisions).filter(at -> code.op(at) == code.op(index)).toArray();
  }

  /**
   * None, unless a run is part of a straight loop, in which no division waits for the last round.
   */
  private int[] overlappingDivisions(int run) {
    int end =
        IntStream.rangeClosed(run, flow.runEnd(run))
            .filter(at -> code.target(at) != MachineCode.NONE && code.target(at) <= run)
            .findFirst()
            .orElse(MachineCode.NONE);
    int head = end == MachineCode.NONE ? MachineCode.NONE : code.target(end);
    if (end == MachineCode.NONE || run - head > MAX_LEAD_IN) {
      return new int[0];
    }
    int[] divisions = IntStream.range(head, end).filter(this::usesDivider).toArray();
    return IntStream.range(head, end).anyMatch(at -> code.op(at).isCall() || !code.fallsThrough(at))
            || feedBack(divisions, head, end)
        ? new int[0]
        : divisions;
  }

  /** Whether an operand of a division depends on a division of an earlier iteration. */
  private boolean feedBack(int[] divisions, int head, int end) {
    Deque<Integer> pending = new ArrayDeque<>();
    IntStream.of(divisions).forEach(pending::add);
    // An instruction is visited once in this iteration, and once, as ~index, in earlier ones.
    BitSet[] seen = {new BitSet(), new BitSet()};
    while (!pending.isEmpty()) {
      int next = pending.remove();
      int user = next < 0 ? ~next : next;
      for (int definition : values.makers(user).toArray()) {
        boolean earlier = next < 0 || definition >= user;
        if (definition < head || definition > end || seen[earlier ? 1 : 0].get(definition)) {
          continue;
        }
        if (earlier && usesDivider(definition)) {
          return true;
        }
        seen[earlier ? 1 : 0].set(definition);
        pending.add(earlier ? ~definition : definition);
      }
    }
    return false;
  }
}
