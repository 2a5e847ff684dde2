package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * Newer JDKs emit a store of a reference and the collector's barriers as one node, with one record
 * at its end. It begins by testing a flag of the thread's.
 */
record BarrierRule(Evidence evidence) implements Rule {
  private static final int MAX_LENGTH = 24;

  @Override
  public Optional<Label> label(int index) {
    Machine code = evidence.code();
    int record = evidence.nextRecord(index);
    if (record == evidence.records().size()) {
      return Optional.empty();
    }
    int end = code.indexAt(evidence.records().offset(record));
    for (int at = index; end > index && at >= Math.max(0, end - MAX_LENGTH); at--) {
      if (evidence.nextRecord(at) != record) {
        break;
      }
      if (code.insn(at).testsThreadFlag()) {
        return Optional.of(evidence.recorded(record))
            .filter(bytecode -> bytecode.op() == Op.EXPANSION)
            .map(Label::inferred);
      }
    }
    return Optional.empty();
  }
}
