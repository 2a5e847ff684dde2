package dev.hotline.annotator.read;

import dev.hotline.format.Block;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import dev.hotline.format.Work;
import java.util.OptionalLong;

/** Finds the operations that go with the selected samples of one recording, or that none do. */
final class OperationsBuilder {
  private final Selection selection;
  private long counted;
  private long sinceStatus;
  private int firstBusySlice = Integer.MAX_VALUE;
  private boolean narrowed;
  private boolean damaged;

  OperationsBuilder(Selection selection) {
    this.selection = selection;
  }

  void observe(Block block) {
    if (block instanceof Work work) {
      for (int slice = work.firstSlice(); slice < work.endSlice(); slice++) {
        sinceStatus = Math.addExact(sinceStatus, selection.keepsSlice(slice) ? work.in(slice) : 0);
        firstBusySlice = work.in(slice) > 0 ? Math.min(firstBusySlice, slice) : firstBusySlice;
      }
    } else if (block instanceof Status) {
      counted = Math.addExact(counted, sinceStatus);
      sinceStatus = 0;
    } else if (block instanceof Window window && !narrowed) {
      narrowed = window.sums().stream().anyMatch(sum -> !selection.keepsSlice(sum.slice()));
    }
  }

  /** Hears that blocks are missing, which may be samples whose work is there, or the reverse. */
  void doubt() {
    damaged = true;
  }

  /** A benchmark's recording has been cut to its operations already. */
  int firstBusySlice(Run run) {
    return firstBusySlice == Integer.MAX_VALUE || run.has(Fact.BENCHMARK) ? 0 : firstBusySlice;
  }

  OptionalLong build(Run run, Status status) {
    if (damaged || run.has(Fact.PER_FAULT)) {
      return OptionalLong.empty();
    } else if (run.has(Fact.OPERATIONS)) {
      // Nothing says when stated work was done, so only the whole of a run goes with it.
      boolean whole = status.ended() && !run.has(Fact.CUT_SHORT) && !narrowed;
      return whole ? OptionalLong.of(run.number(Fact.OPERATIONS)) : OptionalLong.empty();
    }
    return run.has(Fact.PER) ? OptionalLong.of(counted) : OptionalLong.empty();
  }
}
