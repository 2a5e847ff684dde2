package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import java.util.Comparator;
import java.util.Optional;

/**
 * Where the returns of an inlined method merge, the merge takes the record of the instruction
 * before it, and names the call. That instruction is the one that computes the result.
 */
record ResultRule(Evidence evidence, Pairing pairing) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    Operation made = evidence.code().insn(index).operation();
    return evidence
        .recordOf(index)
        .filter(call -> made.op() != Op.CALL && call.op() == Op.CALL && call.isSeenInto())
        .flatMap(call -> resultOf(call, made, index))
        .map(Label::inferred);
  }

  private Optional<Bytecode> resultOf(Bytecode call, Operation made, int index) {
    return evidence.producers().resultsWithin(call).stream()
        .filter(result -> result.fit(made) == Fit.SAME)
        .max(Comparator.comparingDouble(result -> pairing.support(index, result)));
  }
}
