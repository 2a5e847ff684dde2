package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;

/**
 * The bytecode that an instruction was made from.
 *
 * @param exact whether the instruction's own debug record says so
 */
public record Label(Bytecode bytecode, boolean exact) {
  static Label inferred(Bytecode bytecode) {
    return new Label(bytecode, false);
  }
}
