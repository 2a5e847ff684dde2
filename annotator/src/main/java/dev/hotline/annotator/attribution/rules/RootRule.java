package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.x86.Insn;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The root of an expression tree can lack a record too: the optimizer made it, a later node took
 * its place, or it repeats the next one. It is the bytecode of its kind nearby that its inputs fit
 * best.
 */
record RootRule(Evidence evidence, Pairing pairing, Rule anchors) implements Rule {
  private static final int FINALISTS = 16;

  // The JVM merges equal records in a row into the last, as in an unrolled loop.
  private static final double REPEATS_NEXT = 2;
  private static final double RETURNED = 2;
  private static final double LEAST_SCORE = 1;
  private static final double LEAST_LEAD = 0.02;

  private record Scored(Bytecode bytecode, double score) {}

  @Override
  public Optional<Label> label(int index) {
    Insn insn = evidence.code().insn(index);
    if (insn.op().isHelper()) {
      return Optional.empty();
    }
    Vicinity vicinity = new Vicinity(index, evidence, anchors);
    Optional<Bytecode> next = nextInRun(index);
    int consumer = evidence.values().consumerOf(index);
    boolean returned = consumer != Machine.NONE && evidence.idioms().isInEpilogue(consumer);
    Comparator<Scored> bestFirst = Comparator.comparingDouble(Scored::score).reversed();
    List<Scored> ranked =
        vicinity.candidatesWithCallees().stream()
            .filter(bytecode -> bytecode.fit(insn.operation()) == Fit.SAME)
            .map(
                b ->
                    new Scored(
                        b,
                        vicinity.affinity(b)
                            + (next.equals(Optional.of(b)) ? REPEATS_NEXT : 0)
                            + (returned && isResult(b) ? RETURNED : 0)))
            .sorted(bestFirst)
            .limit(FINALISTS)
            .map(s -> new Scored(s.bytecode(), s.score() + pairing.support(index, s.bytecode())))
            .sorted(bestFirst)
            .toList();
    if (ranked.isEmpty() || ranked.get(0).score() < LEAST_SCORE) {
      return Optional.empty();
    }
    Scored best = ranked.get(0);
    boolean contested =
        ranked.stream()
            .anyMatch(
                s ->
                    !s.bytecode().sharesLineWith(best.bytecode())
                        && best.score() - s.score() < LEAST_LEAD);
    return contested ? Optional.empty() : Optional.of(Label.inferred(best.bytecode()));
  }

  private boolean isResult(Bytecode bytecode) {
    return evidence.producers().isResultOf(evidence.compilation().root(), bytecode);
  }

  private Optional<Bytecode> nextInRun(int index) {
    int record = evidence.records().atOrAfter(evidence.code().offset(index + 1));
    boolean inRun =
        record < evidence.records().size()
            && evidence.records().offset(record)
                <= evidence.code().offset(evidence.flow().runEnd(index) + 1);
    return inRun ? Optional.of(evidence.compilation().recorded(record)) : Optional.empty();
  }
}
