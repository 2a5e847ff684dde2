package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * A check for null, a bound, a type or free memory belongs to the bytecode that its slow path
 * names.
 */
record GuardRule(Evidence evidence) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    Machine code = evidence.code();
    if (!code.isConditional(index)
        || code.target(index) == Machine.NONE
        || !code.fallsThrough(index)) {
      return Optional.empty();
    }
    return SlowPath.at(code.target(index), evidence)
        .filter(path -> code.isTrap(path.call()) || isCheck(index))
        .or(() -> SlowPath.at(index + 1, evidence).filter(path -> code.isTrap(path.call())))
        .map(SlowPath::bytecode)
        .filter(bytecode -> bytecode.fit(code.insn(index).operation()) != Fit.NONE)
        .map(Label::inferred);
  }

  /**
   * An ordinary {@code if} may lead straight to an allocation in C1's code, so its record stands.
   */
  private boolean isCheck(int index) {
    return evidence.recordOf(index).filter(own -> own.op() == Op.BRANCH).isEmpty()
        || (index > 0 && evidence.code().insn(index - 1).usesThread());
  }
}
