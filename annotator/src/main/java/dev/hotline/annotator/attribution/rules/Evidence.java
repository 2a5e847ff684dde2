package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.bytecode.Compilation;
import dev.hotline.annotator.attribution.bytecode.Producers;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.ControlFlow;
import dev.hotline.annotator.attribution.x86.DataFlow;
import dev.hotline.annotator.attribution.x86.Idioms;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.format.DebugRecords;
import java.util.BitSet;
import java.util.Optional;

/**
 * All that is known about one piece of compiled code before any rule has run.
 *
 * @param records those that the rules go by
 * @param jvmRecords all of them
 * @param leaks whether a call that was inlined late has left its record on other code
 */
public record Evidence(
    Machine code,
    ControlFlow flow,
    Idioms idioms,
    DataFlow values,
    DebugRecords records,
    DebugRecords jvmRecords,
    boolean leaks,
    Compilation compilation,
    Producers producers) {

  public static Evidence of(Machine code, DebugRecords records, Compilation compilation) {
    ControlFlow flow = new ControlFlow(code);
    Idioms idioms = new Idioms(code);
    for (int record = 0; record < records.size(); record++) {
      int call = code.indexAt(records.offset(record)) - 1;
      if (call >= 0 && code.isCall(call) && code.callsJava(call)) {
        compilation.at(records.scope(record)).markCalled();
      }
    }
    BitSet strays = LeakedRecords.in(code, flow, records, compilation);
    boolean leaks = !strays.isEmpty();
    strays.or(ThreadRecords.in(code, records, compilation));
    return new Evidence(
        code,
        flow,
        idioms,
        new DataFlow(code, flow, idioms),
        records.without(strays::get),
        records,
        leaks,
        compilation,
        new Producers());
  }

  /**
   * The bytecode in the record at an instruction's end. Newer JDKs put a nop before a call's, and a
   * poll has its own at its start, where it faults.
   */
  Optional<Bytecode> recordOf(int index) {
    if (code.op(index) == Op.POLL) {
      return jvmAnswer(code.offset(index));
    }
    int record = nextRecord(index);
    if (record == records.size()) {
      return Optional.empty();
    }
    int end = code.indexAt(records.offset(record));
    boolean own =
        end == index + 1
            || (end == index + 2 && code.isCall(index) && code.op(index + 1) == Op.NOTHING);
    return own ? Optional.of(recorded(record)) : Optional.empty();
  }

  /** The first of {@link #records} at or after an instruction's end, or their number. */
  int nextRecord(int index) {
    return records.atOrAfter(code.offset(index + 1));
  }

  /** The bytecode that one of {@link #records} names. */
  Bytecode recorded(int record) {
    return compilation.at(records.scope(record));
  }

  /** What the JVM answers for an offset: the next record, wherever that is. */
  public Optional<Bytecode> jvmAnswer(int offset) {
    int record = jvmRecords.atOrAfter(offset);
    return record == jvmRecords.size()
        ? Optional.empty()
        : Optional.of(compilation.at(jvmRecords.scope(record)));
  }
}
