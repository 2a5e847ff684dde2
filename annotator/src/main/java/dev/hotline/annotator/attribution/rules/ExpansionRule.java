package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Op;
import java.util.Optional;

/** A type test, an allocation or an intrinsic becomes a sequence, with one record at its end. */
record ExpansionRule(Evidence evidence) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    return Stretch.next(index, evidence)
        .filter(next -> next.op() == Op.EXPANSION || (next.op() == Op.CALL && !next.isSeenInto()))
        .filter(
            next ->
                !evidence.code().op(index).isHelper() || evidence.values().consumerOf(index) < 0)
        .map(Label::inferred);
  }
}
