package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Op;
import java.util.Optional;

/** A type test, an allocation or an intrinsic becomes a sequence, with one record at its end. */
record ExpansionRule(Evidence evidence) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    return Stretch.next(index, evidence)
        .filter(ExpansionRule::expands)
        .filter(
            next ->
                !evidence.code().op(index).isHelper() || evidence.values().consumerOf(index) < 0)
        .map(Label::inferred);
  }

  static boolean expands(Bytecode bytecode) {
    return bytecode.op() == Op.EXPANSION || (bytecode.op() == Op.CALL && !bytecode.isSeenInto());
  }
}
