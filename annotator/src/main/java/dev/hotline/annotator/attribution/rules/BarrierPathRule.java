package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import dev.hotline.annotator.attribution.x86.Barriers;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * The side paths of the collector's barriers have no records, and may lie far from their store.
 * They go with the node that their test is in, or else with the last store of a reference or atomic
 * update.
 */
record BarrierPathRule(Evidence evidence, Barriers barriers, Rule inOneNode, Rule atomics)
    implements Rule {
  private static final int REACH = 24;
  private static final Operation STORE = Operation.of(Op.STORE);

  @Override
  public Optional<Label> label(int index) {
    int branch = barriers.branchOf(index);
    return branch == Machine.NONE
        ? Optional.empty()
        : inOneNode.label(branch).or(() -> lastStore(branch));
  }

  private Optional<Label> lastStore(int branch) {
    for (int at = branch; at >= Math.max(0, branch - REACH); at--) {
      if (evidence.code().isLocked(at) && !evidence.code().insn(at).isFence()) {
        return atomics.label(at).map(update -> Label.inferred(update.bytecode()));
      }
      Optional<Label> store =
          evidence
              .recordOf(at)
              .filter(bytecode -> bytecode.op() == Op.EXPANSION && bytecode.fit(STORE) == Fit.SAME)
              .map(Label::inferred);
      if (store.isPresent()) {
        return store;
      }
    }
    return Optional.empty();
  }
}
