package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Counters;
import java.util.Optional;

/** C1 counts a branch or a call just before it. No bytecode answers to that arithmetic. */
record CounterRule(Evidence evidence, Counters counters, Rule known) implements Rule {
  private static final int REACH = 48;

  @Override
  public Optional<Label> label(int index) {
    if (!counters.has(index)) {
      return Optional.empty();
    }
    // A test on a constant leaves a record, which may follow the code of many lines.
    return evidence
        .jvmAnswer(evidence.code().offset(index + 1))
        .filter(next -> next.op() != Op.CONSTANT)
        .or(() -> nextWork(index).map(Label::bytecode))
        .map(Label::inferred);
  }

  private Optional<Label> nextWork(int index) {
    for (int at = index + 1; at < Math.min(evidence.code().size(), index + REACH); at++) {
      Optional<Label> label =
          counters.has(at) || evidence.code().op(at).isHelper()
              ? Optional.empty()
              : known.label(at);
      if (label.isPresent()) {
        return label;
      }
    }
    return Optional.empty();
  }
}
