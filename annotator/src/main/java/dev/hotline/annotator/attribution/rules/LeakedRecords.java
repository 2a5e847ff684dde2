package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.bytecode.Compilation;
import dev.hotline.annotator.attribution.bytecode.Translations;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.ControlFlow;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.format.DebugRecords;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;

/**
 * C2 inlines some calls late: those that box, and those whose target it has only just found. Every
 * node that the optimizer makes afterwards gets the record of the last such call, wherever it is.
 */
final class LeakedRecords {
  // One stray record may be that of a cast or a merge at the call.
  private static final int LEAST_STRAYS = 2;
  private static final int LONG_STRETCH_BYTES = 64;
  // What tests an inlined call's receiver, or picks its result.
  private static final Set<Op> OF_THE_CALL =
      EnumSet.of(Op.LOAD, Op.COMPARE, Op.BRANCH, Op.JUMP, Op.SELECT, Op.NOTHING);

  private LeakedRecords() {}

  /** The offsets of those records. */
  static BitSet in(Machine code, ControlFlow flow, DebugRecords records, Compilation compilation) {
    BitSet offsets = new BitSet();
    if (code.isOfC1()) {
      return offsets;
    }
    int[] uses = new int[records.scopes().size()];
    for (int record = 0; record < records.size(); record++) {
      uses[records.scope(record)] += weightOf(record, records);
    }
    int[] strays = new int[uses.length];
    for (int record = 0; record < records.size(); record++) {
      int scope = records.scope(record);
      int owner = uses[scope] < LEAST_STRAYS ? Machine.NONE : ownerOf(record, records, code);
      if (owner != Machine.NONE) {
        Bytecode named = compilation.at(scope);
        int ofMerge = flow.isJoin(owner + 1) ? 1 : 0;
        if (Translations.isInlinedLate(named)) {
          strays[scope] += weightOf(record, records) - ofMerge;
        } else if (named.hasRecordedCallee() && !OF_THE_CALL.contains(code.op(owner))) {
          strays[scope] += 1 - ofMerge;
        }
      }
    }
    for (int record = 0; record < records.size(); record++) {
      if (strays[records.scope(record)] >= LEAST_STRAYS
          && ownerOf(record, records, code) != Machine.NONE) {
        offsets.set(records.offset(record));
      }
    }
    return offsets;
  }

  /** The JVM merges equal records in a row, so one that ends a long stretch stands for several. */
  private static int weightOf(int record, DebugRecords records) {
    int length = records.offset(record) - (record == 0 ? 0 : records.offset(record - 1));
    return length < LONG_STRETCH_BYTES ? 1 : LEAST_STRAYS + 1;
  }

  /** The instruction that ends at a record, unless that is a call, whose record the JVM needs. */
  private static int ownerOf(int record, DebugRecords records, Machine code) {
    int owner = code.indexAt(records.offset(record)) - 1;
    return owner < 0 || code.isSafepointCall(owner) ? Machine.NONE : owner;
  }
}
