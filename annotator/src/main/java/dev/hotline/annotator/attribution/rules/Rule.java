package dev.hotline.annotator.attribution.rules;

import java.util.Optional;

/** One way to tell which bytecode an instruction was made from. */
interface Rule {
  /** Nothing, where this rule has no evidence. */
  Optional<Label> label(int index);
}
