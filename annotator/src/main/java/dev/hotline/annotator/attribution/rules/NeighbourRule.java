package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * An instruction that no data flow explains, such as a spill or a jump, goes with its neighbours in
 * the same run of code. Unlike the JVM's answer, this never comes from across a jump.
 */
record NeighbourRule(Evidence evidence, Rule known) implements Rule {
  private static final int REACH = 24;

  @Override
  public Optional<Label> label(int index) {
    Op op = evidence.code().op(index);
    Optional<Label> found =
        op == Op.JUMP || op == Op.NOTHING
            ? before(index).or(() -> after(index))
            : user(index).or(() -> after(index)).or(() -> before(index));
    return found.map(label -> Label.inferred(label.bytecode()));
  }

  /**
   * The scheduler mixes the code of lines, so what computes goes with its user where that is near.
   */
  private Optional<Label> user(int index) {
    int user =
        evidence.code().op(index).isHelper() ? Machine.NONE : evidence.values().consumerOf(index);
    return user == Machine.NONE
            || user > Math.min(index + REACH, evidence.flow().runEnd(index))
            || evidence.idioms().isInEpilogue(user)
        ? Optional.empty()
        : known.label(user);
  }

  private Optional<Label> after(int index) {
    Machine code = evidence.code();
    for (int at = index + 1; at <= index + REACH && code.fallsThrough(at - 1); at++) {
      if (evidence.flow().isJoin(at)
          && evidence.idioms().leader(at) == at
          && !Stretch.isInner(at, evidence)) {
        break;
      }
      Optional<Label> label =
          evidence.idioms().isInEpilogue(at) ? Optional.empty() : known.label(at);
      if (label.isPresent()) {
        return label;
      }
    }
    return Optional.empty();
  }

  private Optional<Label> before(int index) {
    int at = index;
    for (int steps = 0; steps < REACH; steps++) {
      int[] predecessors = evidence.flow().predecessors(at);
      if (predecessors.length == 0 || (predecessors.length > 1 && !Stretch.isInner(at, evidence))) {
        break;
      }
      at = predecessors[0];
      Optional<Label> label = known.label(at);
      if (label.isPresent()) {
        return label;
      }
    }
    return Optional.empty();
  }
}
