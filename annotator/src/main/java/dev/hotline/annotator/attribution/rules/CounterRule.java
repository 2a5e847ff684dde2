package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.x86.Counters;
import java.util.Optional;

/** C1 counts a branch or a call just before it. No bytecode answers to that arithmetic. */
record CounterRule(Evidence evidence, Counters counters) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    return counters.has(index)
        ? evidence.jvmAnswer(evidence.code().offset(index + 1)).map(Label::inferred)
        : Optional.empty();
  }
}
