package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Compilation;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.format.DebugRecords;
import java.util.BitSet;

/**
 * All barriers and polls of a method share the nodes for the thread and for its fields' addresses,
 * which have the record of whichever barrier or allocation came first.
 */
final class ThreadRecords {
  private ThreadRecords() {}

  /** The offsets of the records that those nodes have left. */
  static BitSet in(Machine code, DebugRecords records, Compilation compilation) {
    BitSet offsets = new BitSet();
    for (int record = 0; record < records.size(); record++) {
      int owner = code.indexAt(records.offset(record)) - 1;
      boolean loaded = owner >= 0 && code.usesThread(owner) && code.insn(owner).isMoveFromMemory();
      // The thread's own node has no code, so it takes the record of the instruction before it.
      boolean replaced =
          owner >= 0
              && code.usesThread(owner + 1)
              && !mayEndExpansion(owner, code)
              && compilation.at(records.scope(record)).op() == Op.EXPANSION;
      if (loaded || replaced) {
        offsets.set(records.offset(record));
      }
    }
    return offsets;
  }

  private static boolean mayEndExpansion(int index, Machine code) {
    return code.isSafepointCall(index)
        || (code.op(index) == Op.STORE && !code.isLocked(index))
        || code.target(index) > index;
  }
}
