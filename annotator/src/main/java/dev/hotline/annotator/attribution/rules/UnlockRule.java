package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * C2 leaves a monitor by a long sequence with branches of its own. The record at its end is often
 * replaced, but the one of the lock's address, at its start, names where the monitor was entered.
 */
record UnlockRule(Evidence evidence) implements Rule {
  private static final int MAX_LENGTH = 48;

  @Override
  public Optional<Label> label(int index) {
    Machine code = evidence.code();
    int first = Math.max(0, index - MAX_LENGTH);
    if (!code.hasLocked(first, index + MAX_LENGTH)) {
      return Optional.empty();
    }
    for (int start = index; start >= first; start--) {
      if (code.insn(start).findsHeldLock()) {
        int end = endOf(start);
        Optional<Bytecode> entry = evidence.recordOf(start).filter(Bytecode::isOfMonitor);
        return end < index
            ? Optional.empty()
            : evidence
                .recordOf(end)
                .filter(Bytecode::isOfMonitor)
                .or(() -> entry)
                .map(Label::inferred);
      }
    }
    return Optional.empty();
  }

  /**
   * The branch to the slow path, at which all of the sequence's own branches have come together.
   */
  private int endOf(int start) {
    Machine code = evidence.code();
    int reach = start;
    for (int at = start; at < Math.min(code.size(), start + MAX_LENGTH) && !code.isCall(at); at++) {
      if (code.isConditional(at) && at >= reach && code.hasLocked(start, at)) {
        return at;
      }
      reach = code.target(at) < start + MAX_LENGTH ? Math.max(reach, code.target(at)) : reach;
    }
    return Machine.NONE;
  }
}
