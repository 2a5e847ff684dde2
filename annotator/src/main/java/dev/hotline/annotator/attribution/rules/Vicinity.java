package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.bytecode.Scope;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.format.DebugRecords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The part of the bytecode that the records around an instruction point to. */
final class Vicinity {
  private static final int RECORDS_EACH_WAY = 2;
  private static final int CHECK_REACH = 32;
  private static final int BYTECODES_EACH_WAY = 80;
  private static final int MAX_CALLS = 24;
  // Few bytecodes are of these kinds, so one that is far off, as at the end of a stream's pipeline,
  // is still the likely one.
  private static final Set<Op> RARE = EnumSet.of(Op.SQUARE_ROOT, Op.DIVIDE, Op.CONVERT, Op.BITS);
  private static final int MAX_CALLS_FOR_RARE = 256;

  private static final double SAME_LOOP = 2;
  private static final double NEAR = 1;
  private static final double NEAR_BYTES = 24;

  // A record that is not credible, or lies beyond a join, says less about this instruction.
  private static final double WEAKER = 0.3;

  private final List<Landmark> landmarks = new ArrayList<>();

  private record Landmark(Bytecode bytecode, double weight) {}

  Vicinity(int index, Evidence evidence, Rule anchors) {
    Machine code = evidence.code();
    DebugRecords records = evidence.records();
    int start = evidence.flow().runStart(index);
    int end = evidence.flow().runEnd(index);
    int next = evidence.nextRecord(index);
    for (int record = Math.max(0, next - RECORDS_EACH_WAY);
        record < Math.min(records.size(), next + RECORDS_EACH_WAY);
        record++) {
      int owner = code.indexAt(records.offset(record)) - 1;
      boolean credible = owner >= 0 && anchors.label(owner).filter(Label::exact).isPresent();
      double weight = (credible ? 1 : WEAKER) * (owner >= start && owner <= end ? 1 : WEAKER);
      landmarks.add(new Landmark(evidence.recorded(record), weight));
    }
    // Few records are left, but the slow paths of checks keep theirs.
    if (evidence.leaks()) {
      addChecks(index, -1, Math.min(CHECK_REACH, index - start), code, anchors);
      addChecks(index, 1, Math.min(CHECK_REACH, end - index), code, anchors);
    }
  }

  private void addChecks(int index, int step, int reach, Machine code, Rule anchors) {
    IntStream.rangeClosed(1, reach)
        .map(distance -> index + step * distance)
        .filter(code::isConditional)
        .mapToObj(anchors::label)
        .flatMap(Optional::stream)
        .limit(RECORDS_EACH_WAY)
        .forEach(check -> landmarks.add(new Landmark(check.bytecode(), 1)));
  }

  /** The bytecodes of a kind near the landmarks, in their scopes and in those of their callers. */
  Set<Bytecode> candidates(Op kind) {
    Set<Bytecode> near = new LinkedHashSet<>();
    for (Landmark landmark : landmarks) {
      Bytecode at = landmark.bytecode();
      at.scope().addAround(at, BYTECODES_EACH_WAY, kind, near);
      Bytecode caller = at.scope().caller();
      if (caller != null) {
        caller.scope().addAround(caller, BYTECODES_EACH_WAY, kind, near);
      }
    }
    return near;
  }

  /**
   * The bytecodes of a kind in the calls nearby, which may have been inlined and left no record.
   */
  Set<Bytecode> candidatesInCallees(Op kind) {
    Set<Bytecode> found = new LinkedHashSet<>();
    List<Bytecode> calls = new ArrayList<>(candidates(Op.CALL));
    calls.sort(Comparator.comparingDouble(this::affinity).reversed());
    int most = RARE.contains(kind) ? MAX_CALLS_FOR_RARE : MAX_CALLS;
    for (int i = 0; i < Math.min(calls.size(), found.isEmpty() ? most : MAX_CALLS); i++) {
      for (Scope callee : calls.get(i).callees()) {
        callee.addAround(null, BYTECODES_EACH_WAY, kind, found);
        callee.addAround(null, BYTECODES_EACH_WAY, Op.CALL, calls);
      }
    }
    return found;
  }

  /** How much the landmarks speak for a bytecode: by being in its loop, and by being near it. */
  double affinity(Bytecode candidate) {
    double total = 0;
    double weights = 0;
    for (Landmark landmark : landmarks) {
      double distance = Math.abs(landmark.bytecode().distanceTo(candidate));
      boolean sameLoop = landmark.bytecode().loop().equals(candidate.loop());
      total +=
          landmark.weight() * ((sameLoop ? SAME_LOOP : 0) + NEAR / (1 + distance / NEAR_BYTES));
      weights += landmark.weight();
    }
    return total / Math.max(1, weights);
  }
}
