package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Insn;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where a load is folded into an operation of one cycle, the time is the load's. */
record FoldedLoadRule(Evidence evidence, Rule known) implements Rule {
  private static final Set<Op> QUICK =
      EnumSet.of(Op.ADD, Op.SUBTRACT, Op.AND, Op.OR, Op.XOR, Op.COMPARE);

  @Override
  public Optional<Label> label(int index) {
    Insn insn = evidence.code().insn(index);
    if (!insn.loads() || insn.operation().floating() || !QUICK.contains(insn.op())) {
      return Optional.empty();
    }
    Optional<Bytecode> operation =
        known
            .label(index)
            .map(Label::bytecode)
            .filter(b -> QUICK.contains(b.op()) || b.op() == Op.BRANCH);
    if (operation.isEmpty()) {
      return Optional.empty();
    }
    List<Bytecode> inRegisters =
        evidence.values().inputsOf(index).stream()
            .flatMap(input -> input.definitions().stream())
            .flatMap(definition -> known.label(definition).stream())
            .map(Label::bytecode)
            .toList();
    List<Bytecode> loads =
        evidence
            .producers()
            .directlyOf(operation.get())
            .filter(feed -> feed.op() == Op.LOAD)
            .filter(load -> !inRegisters.contains(load))
            .toList();
    return loads.size() == 1 && !loads.get(0).sharesLineWith(operation.get())
        ? Optional.of(Label.inferred(loads.get(0)))
        : Optional.empty();
  }
}
