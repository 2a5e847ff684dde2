package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.format.DebugRecords;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A loop with no record, before the record of a call that no instruction makes, is the hand-written
 * code of an intrinsic. That is one node, so nothing else lies between its first branch and its
 * end.
 */
final class IntrinsicLoopRule implements Rule {
  private final Evidence evidence;
  private final Map<Integer, Integer> startsByRecord = new HashMap<>();

  IntrinsicLoopRule(Evidence evidence) {
    this.evidence = evidence;
  }

  @Override
  public Optional<Label> label(int index) {
    int record = evidence.nextRecord(index);
    if (record == 0 || record == evidence.records().size()) {
      return Optional.empty();
    }
    int start = startsByRecord.computeIfAbsent(record, this::startOf);
    return start == Machine.NONE || index < start
        ? Optional.empty()
        : Optional.of(evidence.recorded(record))
            .filter(call -> call.op() == Op.CALL && !call.isSeenInto())
            .map(Label::inferred);
  }

  /** Where the branches before a record begin, if they form a loop and none leads elsewhere. */
  private int startOf(int record) {
    Machine code = evidence.code();
    DebugRecords records = evidence.records();
    int first = code.indexAt(records.offset(record - 1));
    int end = code.indexAt(records.offset(record));
    int start = end;
    boolean loops = false;
    for (int at = end - 1; first != Machine.NONE && at >= first && !code.isCall(at); at--) {
      int target = code.target(at);
      if (target != Machine.NONE) {
        if (target < first || target > end) {
          break;
        }
        loops |= target <= at;
        start = Math.min(start, Math.min(at, target));
      }
    }
    return loops ? start : Machine.NONE;
  }
}
