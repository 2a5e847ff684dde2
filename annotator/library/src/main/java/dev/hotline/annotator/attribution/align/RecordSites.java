package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.InlineTree;
import dev.hotline.format.DebugRecords;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The site that the JVM's debug records name for each instruction. */
final class RecordSites {
  // One stray record may be that of a cast or a merge at the call.
  private static final int LEAST_STRAYS = 2;

  // The JVM merges equal records in a row, so one that ends a long stretch stands for several.
  private static final int LONG_STRETCH = 16;
  private static final int STEPS_PER_RECORD = 12;

  private final Steps steps;
  private final MachineCode code;

  // By the instruction before which they stand.
  private final @Nullable BytecodeSite[] sites;
  private final @Nullable BytecodeSite[] following;
  private final RecordDensity density;

  RecordSites(Steps steps, DebugRecords records, InlineTree tree) {
    this.steps = steps;
    this.code = steps.code();
    this.sites = new BytecodeSite[code.size() + 1];
    for (int record = 0; record < records.size(); record++) {
      int index = code.indexAt(records.offset(record));
      if (index != MachineCode.NONE) {
        sites[index] = tree.at(records.scope(record));
      }
    }
    for (int index = 0; index < code.size(); index++) {
      BytecodeSite site = code.op(index) == Op.CALL ? own(index) : null;
      if (site != null) {
        site.markCalled();
      }
    }
    boolean ofC1 = code.isOfC1();
    boolean leaked = !ofC1 && dropLeaks();
    if (!ofC1) {
      dropBorrowed();
    }
    this.following = new BytecodeSite[code.size()];
    findFollowing();
    int fine = 0;
    int safepoints = 0;
    for (int index = 1; index <= code.size(); index++) {
      if (sites[index] != null) {
        safepoints += isOfSafepoint(code, index) ? 1 : 0;
        fine += isOfSafepoint(code, index) ? 0 : 1;
      }
    }
    boolean few = fine * STEPS_PER_RECORD < (leaked ? steps.size() : Math.max(1, safepoints));
    this.density = few ? RecordDensity.COARSE : ofC1 ? RecordDensity.FULL : RecordDensity.FINE;
  }

  /** Whether the record before an instruction is one that the JVM itself depends on. */
  static boolean isOfSafepoint(MachineCode code, int index) {
    int call =
        index > 1 && code.op(index - 1) == Op.PADDING ? code.leader(index - 1) - 1 : index - 1;
    return (index < code.size() && code.op(index) == Op.POLL)
        || (call >= 0 && code.op(call).isCall() && code.op(call) != Op.CALL_STUB);
  }

  /**
   * C2 inlines some calls late: those that box, and those whose target it has only just found.
   * Every node that the optimizer makes afterwards gets the record of the last such call, wherever
   * it is.
   */
  private boolean dropLeaks() {
    Map<Integer, Integer> strays = new HashMap<>();
    for (int index = 1, last = 0; index <= code.size(); index++) {
      BytecodeSite site = sites[index];
      if (site != null && !isOfSafepoint(code, index) && isStray(site, index - 1)) {
        int weight = index - last >= LONG_STRETCH && site.isInlinedLate() ? LEAST_STRAYS + 1 : 1;
        strays.merge(site.id(), weight - (steps.flow().isJoin(index) ? 1 : 0), Integer::sum);
      }
      last = site == null ? last : index;
    }
    strays.values().removeIf(count -> count < LEAST_STRAYS);
    for (int index = 1; index <= code.size() && !strays.isEmpty(); index++) {
      BytecodeSite site = sites[index];
      if (site != null && strays.containsKey(site.id()) && !isOfSafepoint(code, index)) {
        sites[index] = null;
      }
    }
    return !strays.isEmpty();
  }

  /**
   * The memory barrier before an atomic update has no code, and leaves its record on the one
   * before.
   */
  private void dropBorrowed() {
    for (int index = 0, last = MachineCode.NONE; index < code.size(); index++) {
      Op op = code.op(index);
      if (op == Op.ATOMIC && last != MachineCode.NONE) {
        sites[last + 1] = null;
      }
      last =
          op == Op.ATOMIC
              ? index
              : op.role() == Op.Role.CONTROL || !code.fallsThrough(index) ? MachineCode.NONE : last;
    }
  }

  /** What is left of an inlined call tests its receiver, or picks its result. */
  private boolean isStray(BytecodeSite site, int index) {
    Op op = steps.op(index);
    boolean ofTheCall =
        op.isBranch()
            || op.role() == Op.Role.LOAD
            || op == Op.SELECT
            || (op.role() == Op.Role.HELPER && op != Op.COPY);
    return site.isInlinedLate() || (!ofTheCall && site.action() == Action.INLINED);
  }

  RecordDensity density() {
    return density;
  }

  /**
   * The record at an instruction's end. Newer JDKs put a nop before a call's, and a poll has its
   * own at its start, where it faults.
   */
  @Nullable BytecodeSite own(int index) {
    if (code.op(index) == Op.POLL) {
      return sites[index];
    }
    int end = index + 1;
    while (sites[end] == null
        && code.op(index).isCall()
        && code.is(end, Op.PADDING)
        && (end == index + 1 || code.leader(end) == index + 1)) {
      end++;
    }
    return code.is(index + 1, Op.POLL) ? null : sites[end];
  }

  /**
   * The first record from an instruction's end on, unless the code has left off before it. An
   * intrinsic's code has jumps of its own, and one record at its end.
   */
  @Nullable BytecodeSite next(int index) {
    return following[index];
  }

  private void findFollowing() {
    BytecodeSite site = null;
    for (int index = code.size() - 1; index >= 0; index--) {
      boolean leaves =
          site != null && !code.fallsThrough(index) && site.action() != Action.INTRINSIC;
      site = sites[index + 1] != null ? sites[index + 1] : leaves ? null : site;
      following[index] = site;
    }
  }
}
