package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.Arrays;

/**
 * For each instruction, the nearest anchors before and after it that keep the bytecode's order. Its
 * site mostly lies between theirs.
 */
final class NearestAnchors {
  private static final int NONE = MachineCode.NONE;

  private final Steps steps;
  private final MachineCode code;
  private final int[] before;
  private final int[] after;
  private final int[] queue;
  private int end;

  NearestAnchors(Steps steps, Anchors anchors) {
    this.steps = steps;
    this.code = steps.code();
    this.queue = new int[code.size()];
    this.before = spread(anchors, true);
    this.after = spread(anchors, false);
  }

  /** Breadth first, from all of them at once. */
  private int[] spread(Anchors anchors, boolean forwards) {
    int[] nearest = new int[code.size()];
    Arrays.fill(nearest, NONE);
    end = 0;
    for (int id = 0; id < steps.size(); id++) {
      Op op = steps.get(id).op();
      if (op.role() == Op.Role.CONTROL && op != Op.TRAP && anchors.of(id) != null) {
        reach(steps.get(id).index(), id, nearest);
      }
    }
    for (int done = 0; done < end; done++) {
      int at = queue[done];
      if (forwards) {
        reach(code.fallsThrough(at) ? at + 1 : NONE, nearest[at], nearest);
        reach(code.target(at), nearest[at], nearest);
      } else if (!steps.flow().isJoin(at)) {
        reach(at - 1, nearest[at], nearest);
      } else {
        for (int source : steps.flow().predecessors(at)) {
          reach(source, nearest[at], nearest);
        }
      }
    }
    return nearest;
  }

  private void reach(int index, int anchor, int[] nearest) {
    if (index != NONE && nearest[index] == NONE) {
      nearest[index] = anchor;
      queue[end++] = index;
    }
  }

  /** A step, or {@link MachineCode#NONE}. */
  int before(int index) {
    return before[index];
  }

  /** A step, or {@link MachineCode#NONE}. */
  int after(int index) {
    return after[index];
  }
}
