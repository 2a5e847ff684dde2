package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * An allocation or a lock is expanded after the records are made, so its instructions have none.
 * They lie between the branch to its slow path and the place where that path comes back.
 */
record FastPathRule(Evidence evidence) implements Rule {
  private static final int MAX_LENGTH = 100;

  @Override
  public Optional<Label> label(int index) {
    Machine code = evidence.code();
    for (int at = index - 1; at >= Math.max(0, index - MAX_LENGTH) && !code.isCall(at); at--) {
      int target = code.isConditional(at) ? code.target(at) : Machine.NONE;
      Optional<SlowPath> path =
          target == Machine.NONE || (target > at && target <= index)
              ? Optional.empty()
              : SlowPath.at(target, evidence);
      if (path.isPresent()
          && (path.get().bytecode().op() == Op.EXPANSION
              || path.get().bytecode().isOfMonitor()
              || code.allocates(path.get().call()))
          && !code.isTrap(path.get().call())) {
        int rejoin = path.get().rejoin(evidence);
        return rejoin > index && rejoin - at <= MAX_LENGTH
            ? Optional.of(Label.inferred(path.get().bytecode()))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }
}
