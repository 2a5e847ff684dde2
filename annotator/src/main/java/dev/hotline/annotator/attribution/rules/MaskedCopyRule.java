package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * With AVX-512, C2 copies a short array by one masked load and store, and calls the stub for a long
 * one. The call has no record, and the store that the test of the length leads to often has.
 */
record MaskedCopyRule(Evidence evidence, Rule anchors) implements Rule {
  private static final int REACH = 24;

  @Override
  public Optional<Label> label(int index) {
    Machine code = evidence.code();
    if (!code.isCall(index) || !code.callee(index).contains("arraycopy")) {
      return Optional.empty();
    }
    int start = Math.max(evidence.flow().runStart(index), index - REACH);
    for (int at = index - 1; at >= start && !code.isCall(at); at--) {
      if (code.isConditional(at)) {
        return code.target(at) == Machine.NONE ? Optional.empty() : storeAt(code.target(at));
      }
    }
    return Optional.empty();
  }

  private Optional<Label> storeAt(int start) {
    int end = Math.min(evidence.flow().runEnd(start), start + REACH);
    for (int at = start; at <= end && !evidence.code().isConditional(at); at++) {
      if (evidence.code().insn(at).storesUnderMask()) {
        return anchors.label(at).map(store -> Label.inferred(store.bytecode()));
      }
    }
    return Optional.empty();
  }
}
