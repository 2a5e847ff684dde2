package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.rules.Pairing.Option;
import dev.hotline.annotator.attribution.x86.DataFlow;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * C2 keeps a record only for the root of each expression tree. An instruction inside a tree is one
 * of the bytecodes that feed its user's.
 */
record ConsumerRule(Evidence evidence, Pairing pairing, Rule anchors, Rule users) implements Rule {
  // Guesses that are closer than this are told apart by where they are.
  private static final double CLOSE = 1.5;
  private static final double TIE = 0.05;

  @Override
  public Optional<Label> label(int index) {
    int consumer = evidence.values().consumerOf(index);
    if (consumer == Machine.NONE || evidence.idioms().isInEpilogue(consumer)) {
      return Optional.empty();
    }
    return users
        .label(consumer)
        .flatMap(
            user ->
                ofAddress(index, consumer, user.bytecode())
                    .or(() -> feeder(index, consumer, user.bytecode())))
        .map(Label::inferred);
  }

  /** A user that has a load folded into it also takes that load's address. */
  private Optional<Bytecode> ofAddress(int index, int consumer, Bytecode user) {
    Machine code = evidence.code();
    if (code.op(index).isHelper()
        || code.op(consumer) == Op.LOAD
        || !code.insn(consumer).loadsAt(code.insn(index))) {
      return Optional.empty();
    }
    return evidence
        .producers()
        .directlyOf(user)
        .filter(feed -> feed.op() == Op.LOAD)
        .flatMap(load -> feeder(index, consumer, load).stream())
        .findFirst();
  }

  private Optional<Bytecode> feeder(int index, int consumer, Bytecode user) {
    if (evidence.code().op(index).isHelper()) {
      return Optional.of(user);
    }
    List<Option> options = pairing.options(index, user);
    if (!options.get(0).explained()) {
      return Optional.empty();
    }
    List<Option> close = within(CLOSE, options);
    if (close.size() == 1) {
      return Optional.of(close.get(0).bytecode());
    }
    List<Integer> twins = twinsOf(index, consumer);
    // Operands that are alike in every way are computed in the order of the bytecode.
    List<Bytecode> alike =
        within(TIE, close).stream()
            .map(Option::bytecode)
            .sorted((one, other) -> other.distanceTo(one))
            .toList();
    if (twins.size() > 1 && twins.size() == alike.size()) {
      return Optional.of(alike.get(twins.indexOf(index)));
    }
    Vicinity vicinity = new Vicinity(index, evidence, anchors);
    return close.stream()
        .max(
            Comparator.comparingDouble(
                option -> option.score() + vicinity.affinity(option.bytecode())))
        .map(Option::bytecode);
  }

  private static List<Option> within(double margin, List<Option> bestFirst) {
    return bestFirst.stream()
        .filter(option -> option.explained() && bestFirst.get(0).score() - option.score() < margin)
        .toList();
  }

  /** This instruction, and the consumer's other inputs that are of its kind and have no record. */
  private List<Integer> twinsOf(int index, int consumer) {
    Machine code = evidence.code();
    IntStream others =
        evidence.values().inputsOf(consumer).stream()
            .mapToInt(DataFlow.Input::only)
            .filter(
                other ->
                    other != Machine.NONE
                        && code.op(other) == code.op(index)
                        && anchors.label(other).isEmpty());
    return IntStream.concat(others, IntStream.of(index)).distinct().sorted().boxed().toList();
  }
}
