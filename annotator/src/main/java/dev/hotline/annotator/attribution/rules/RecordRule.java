package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Insn;
import java.util.Optional;

/**
 * A record describes the instruction that ends at it, if its bytecode can make such an instruction.
 * Often it cannot: a node with no code, such as the merge at the start of the next block or what is
 * left of a test on a constant, replaces the record of the instruction before it.
 */
record RecordRule(Evidence evidence) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    return evidence
        .recordOf(index)
        .filter(bytecode -> isCredible(index, bytecode))
        .map(bytecode -> new Label(bytecode, true));
  }

  private boolean isCredible(int index, Bytecode bytecode) {
    Insn insn = evidence.code().insn(index);
    // The call that stands for a whole loop, as one that fills an array, has the loop's record.
    if (evidence.code().isLeafCall(index)) {
      return bytecode.fit(insn.operation()) != Fit.NONE
          || bytecode.op() == Op.BRANCH
          || bytecode.op() == Op.STORE;
    }
    // These are safepoints, whose records the JVM itself depends on.
    if (insn.op() == Op.CALL || insn.op() == Op.POLL) {
      return true;
    }
    if (insn.op() == Op.COPY || insn.op() == Op.CONSTANT || insn.op() == Op.NOTHING) {
      return false;
    }
    return bytecode.fit(insn.operation()) != Fit.NONE
        || (insn.loads() && bytecode.op() == Op.LOAD)
        || (insn.usesThread() && (bytecode.op() == Op.JUMP || bytecode.op() == Op.BRANCH));
  }
}
