package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Insn;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/** An access that follows a check of one of its own operands is the bytecode checked. */
record GuardedAccessRule(Evidence evidence, Rule guards) implements Rule {
  private static final int REACH = 6;

  @Override
  public Optional<Label> label(int index) {
    Machine code = evidence.code();
    Insn insn = code.insn(index);
    if (insn.op() != Op.LOAD && insn.op() != Op.STORE) {
      return Optional.empty();
    }
    int at = index;
    for (int steps = 0; steps < REACH; steps++) {
      int[] before = evidence.flow().predecessors(at);
      if (before.length != 1 || before[0] == 0 || code.op(before[0]) == insn.op()) {
        break;
      }
      at = before[0];
      if (code.isConditional(at)) {
        boolean ofOperand =
            code.op(at - 1) == Op.COMPARE && code.insn(at - 1).sharesRegisterWith(insn);
        return guards
            .label(at)
            .filter(guard -> ofOperand && guard.bytecode().fit(insn.operation()) == Fit.SAME);
      }
    }
    return Optional.empty();
  }
}
