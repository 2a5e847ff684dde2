package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.format.DebugRecords;
import java.util.Arrays;
import java.util.Optional;

/** The instructions between two records, for which the JVM answers with the second. */
final class Stretch {
  private static final int MAX_LENGTH = 120;

  private Stretch() {}

  /** The next record's bytecode, unless code from elsewhere joins on the way there. */
  static Optional<Bytecode> next(int index, Evidence evidence) {
    Machine code = evidence.code();
    DebugRecords records = evidence.records();
    int record = evidence.nextRecord(index);
    int end = record == records.size() ? Machine.NONE : code.indexAt(records.offset(record));
    if (end == Machine.NONE || end - index > MAX_LENGTH) {
      return Optional.empty();
    }
    for (int at = index + 1; at < end; at++) {
      if (evidence.flow().isJoin(at) && !isInner(at, evidence)) {
        return Optional.empty();
      }
    }
    return Optional.of(evidence.recorded(record));
  }

  /** Whether a join is reached only from its own stretch, or from a slow path that comes back. */
  static boolean isInner(int join, Evidence evidence) {
    Machine code = evidence.code();
    int record = evidence.nextRecord(join);
    int[] predecessors = evidence.flow().predecessors(join);
    for (int from : predecessors) {
      boolean comesBack =
          from > join && (code.isCall(from - 1) || (from > 1 && code.isCall(from - 2)));
      if (!comesBack
          && evidence.nextRecord(from) != record
          && !isInStubOf(record, from, evidence)) {
        return false;
      }
    }
    return predecessors.length > 0;
  }

  /**
   * Newer JDKs put the rare cases of a lock or a barrier elsewhere, with no record of their own.
   */
  private static boolean isInStubOf(int record, int index, Evidence evidence) {
    int start = evidence.flow().runStart(index);
    int[] entries = evidence.flow().predecessors(start);
    return entries.length > 0
        && evidence.nextRecord(start) == evidence.nextRecord(index)
        && Arrays.stream(entries).allMatch(at -> evidence.nextRecord(at) == record);
  }
}
