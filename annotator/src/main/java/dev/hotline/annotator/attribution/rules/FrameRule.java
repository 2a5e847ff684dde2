package dev.hotline.annotator.attribution.rules;

import java.util.Optional;

/** A prologue goes to the method's first line, and an epilogue to its last. */
record FrameRule(Evidence evidence) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    if (evidence.idioms().isInPrologue(index)) {
      return evidence.compilation().root().first().map(Label::inferred);
    }
    return evidence.idioms().isInEpilogue(index)
        ? evidence.compilation().root().last().map(Label::inferred)
        : Optional.empty();
  }
}
