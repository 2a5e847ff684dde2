package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Insn;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The root of an expression tree can lack a record too: the optimizer made it, a later node took
 * its place, or it repeats the next one. It is the bytecode of its kind nearby that its inputs fit
 * best.
 */
record RootRule(Evidence evidence, Pairing pairing, Rule anchors) implements Rule {
  private static final int FINALISTS = 16;
  private static final Set<Op> ALWAYS_RECORDED = EnumSet.of(Op.CALL, Op.BRANCH, Op.LOAD, Op.STORE);
  private static final Comparator<Scored> BEST_FIRST =
      Comparator.comparingDouble(Scored::score).reversed();

  // The JVM merges equal records in a row into the last, as in an unrolled loop.
  private static final double REPEATS_NEXT = 2;
  private static final double RETURNED = 2;
  private static final double OVERRULES = 2;
  private static final double LEAST_SCORE = 1;
  private static final double LEAST_LEAD = 0.02;

  private record Scored(Bytecode bytecode, double score) {}

  @Override
  public Optional<Label> label(int index) {
    Insn insn = evidence.code().insn(index);
    if (insn.op().isHelper() || insn.op() == Op.JUMP || isInsideExpansion(index)) {
      return Optional.empty();
    }
    Vicinity vicinity = new Vicinity(index, evidence, anchors);
    Op kind = insn.op() == Op.ADDRESS ? Op.ADD : insn.op();
    Set<Bytecode> candidates = vicinity.candidates(kind);
    // A call, a test or an access to memory nearly always leaves a record of its scope.
    if (!ALWAYS_RECORDED.contains(kind)) {
      candidates.addAll(vicinity.candidatesInCallees(kind));
    }
    List<Scored> ranked = rank(index, candidates, vicinity);
    if (ranked.isEmpty() || ranked.get(0).score() < LEAST_SCORE) {
      return Optional.empty();
    }
    Scored best = ranked.get(0);
    // Where the next record could have made this instruction, only the data flow may overrule it.
    Optional<Bytecode> rival =
        Stretch.next(index, evidence)
            .filter(
                next -> !next.equals(best.bytecode()) && next.fit(insn.operation()) != Fit.NONE);
    if (rival.isPresent() && pairing.support(index, best.bytecode()) < OVERRULES) {
      return Optional.empty();
    }
    boolean contested =
        ranked.stream()
            .anyMatch(
                s ->
                    !s.bytecode().sharesLineWith(best.bytecode())
                        && best.score() - s.score() < LEAST_LEAD);
    return contested ? Optional.empty() : Optional.of(Label.inferred(best.bytecode()));
  }

  /** An intrinsic has branches of its own, which never lead past its one record. */
  private boolean isInsideExpansion(int index) {
    Machine code = evidence.code();
    int target = code.target(index);
    return target != Machine.NONE
        && evidence.nextRecord(target) == evidence.nextRecord(index)
        && Stretch.next(index, evidence).filter(ExpansionRule::expands).isPresent();
  }

  private List<Scored> rank(int index, Set<Bytecode> candidates, Vicinity vicinity) {
    Insn insn = evidence.code().insn(index);
    Bytecode next = Stretch.next(index, evidence).orElse(null);
    int consumer = evidence.values().consumerOf(index);
    boolean returned = consumer != Machine.NONE && evidence.idioms().isInEpilogue(consumer);
    List<Scored> likely = new ArrayList<>();
    for (Bytecode candidate : candidates) {
      double bonus =
          (candidate.equals(next) ? REPEATS_NEXT : 0)
              + (returned && isResult(candidate) ? RETURNED : 0);
      likely.add(new Scored(candidate, vicinity.affinity(candidate) + bonus));
    }
    likely.sort(BEST_FIRST);
    int most = ALWAYS_RECORDED.contains(insn.op()) ? FINALISTS / 2 : FINALISTS;
    List<Scored> ranked = new ArrayList<>();
    for (int i = 0; i < likely.size() && ranked.size() < most; i++) {
      Bytecode candidate = likely.get(i).bytecode();
      if (candidate.fit(insn.operation()) == Fit.SAME) {
        ranked.add(
            new Scored(candidate, likely.get(i).score() + pairing.support(index, candidate)));
      }
    }
    ranked.sort(BEST_FIRST);
    return ranked;
  }

  private boolean isResult(Bytecode bytecode) {
    return evidence.producers().isResultOf(evidence.compilation().root(), bytecode);
  }
}
