package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import dev.hotline.annotator.attribution.x86.Barriers;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The side paths of the collector's barriers have no records, and may lie far from their store.
 * They go with the node that their test is in, or else with the last store of a reference or atomic
 * update.
 */
record BarrierPathRule(
    Evidence evidence, Barriers barriers, Rule inOneNode, Rule atomics, Rule stores)
    implements Rule {
  private static final int REACH = 24;
  private static final int TEST_REACH = 16;
  private static final Operation STORE = Operation.of(Op.STORE);

  @Override
  public Optional<Label> label(int index) {
    int branch = barriers.branchOf(index);
    return branch == Machine.NONE
        ? Optional.empty()
        : inOneNode.label(branch).or(() -> lastStore(branch)).or(() -> guardedStore(branch));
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

  /**
   * The store may have lost its record too. It follows the test for marking, and precedes the
   * other.
   */
  private Optional<Label> guardedStore(int branch) {
    Machine code = evidence.code();
    int step = code.insn(branch - 1).testsThreadFlag() ? 1 : -1;
    return IntStream.rangeClosed(1, TEST_REACH)
        .map(distance -> branch + step * distance)
        .filter(at -> at >= 0 && at < code.size() && code.op(at) == Op.STORE)
        .limit(1)
        .filter(at -> evidence.values().consumerOf(at) == Machine.NONE)
        .filter(at -> barriers.branchOf(at) == Machine.NONE)
        .mapToObj(stores::label)
        .flatMap(Optional::stream)
        .map(store -> Label.inferred(store.bytecode()))
        .findFirst();
  }
}
