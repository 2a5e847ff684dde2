package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.bytecode.Producers;
import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import dev.hotline.annotator.attribution.x86.DataFlow;
import dev.hotline.annotator.attribution.x86.Insn;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.format.Longs;
import dev.hotline.format.PairIds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Scores the guess that an instruction was made from a bytecode, by walking back along both data
 * flows together. A guess gains for each pair of one kind, and most for arriving at an instruction
 * whose bytecode is known just where it should.
 */
final class Pairing {
  private static final double SAME = 3;
  private static final double RELATED = 1;
  private static final double KNOWN = 4;
  private static final double CONTRADICTED = -1;
  private static final double PER_SKIPPED = 2;

  // Straight code crosses a merge only where the JIT unrolled, peeled or pruned something.
  private static final double MERGE = 1;
  private static final double OTHER_LOOP = 0.75;
  // An immediate comes from a constant in the bytecode, unless the JIT has worked one out.
  private static final double IMMEDIATE = 1.5;
  private static final Set<Op> TAKE_IMMEDIATES =
      EnumSet.of(Op.ADD, Op.MULTIPLY, Op.AND, Op.OR, Op.XOR);

  // For an instruction that shares its user's bytecode, being one of several that it was made into.
  private static final double HELPS = 0.5;
  private static final double HEADER = 2.5;
  private static final double UNEXPLAINED = -1;

  // Near pairs decide between guesses that far ones cannot tell apart.
  private static final double DECAY = 0.9;
  // A walk goes back to the start of the tile before its own. Its score then does not depend on
  // what was asked for earlier, and the walks from one tile share their work.
  private static final int TILE = 64;

  private static final Comparator<Option> BEST_FIRST =
      Comparator.comparingDouble(Option::score).reversed();

  private static final Operation SUM = Operation.of(Op.ADD);

  private final Evidence evidence;
  private final Rule anchors;
  // A guess is a horizon, an instruction and a bytecode. Its id is the index of its score.
  private final PairIds guesses = new PairIds();
  private final Longs scores = new Longs();

  /**
   * A bytecode for an instruction.
   *
   * @param explained false if it is only the user's bytecode, for want of a better
   */
  record Option(Bytecode bytecode, double score, boolean explained) {}

  Pairing(Evidence evidence, Rule anchors) {
    this.evidence = evidence;
    this.anchors = anchors;
  }

  /** The bytecodes that an instruction may be, given that of its user, best first. */
  List<Option> options(int index, Bytecode user) {
    List<Option> options = options(horizonOf(index), index, user);
    options.sort(BEST_FIRST);
    return options;
  }

  private static int horizonOf(int index) {
    return (index / TILE - 1) * TILE;
  }

  private List<Option> options(int horizon, int index, Bytecode user) {
    Insn insn = evidence.code().insn(index);
    List<Option> options = new ArrayList<>();
    Map<Bytecode, Producers.Route> feeds =
        insn.op().isHelper() ? Map.of() : evidence.producers().of(user);
    for (Map.Entry<Bytecode, Producers.Route> feed : feeds.entrySet()) {
      Bytecode producer = feed.getKey();
      double gain = gain(insn, producer);
      // Whatever may be made into anything is no reason to skip an operation.
      if (gain == SAME || (gain > 0 && feed.getValue().skipped() == 0)) {
        double cost = PER_SKIPPED * skipped(insn, feed.getValue());
        cost +=
            (feed.getValue().merges() ? MERGE : 0)
                + (producer.loop().equals(user.loop()) ? 0 : OTHER_LOOP);
        cost += isImmediateUnexplained(insn, producer) ? IMMEDIATE : 0;
        options.add(new Option(producer, gain - cost + support(horizon, index, producer), true));
      }
    }
    if (isHalfOfSum(index, user)) {
      options.add(new Option(user, SAME + support(horizon, index, user), true));
    }
    boolean helps =
        insn.op().isHelper()
            || user.fit(insn.operation()) == Fit.RELATED
            || formsAddress(insn, user);
    boolean readsHeaders = user.op() == Op.EXPANSION && insn.op() == Op.LOAD;
    options.add(
        new Option(
            user,
            (readsHeaders ? HEADER : helps ? HELPS : UNEXPLAINED) + support(horizon, index, user),
            helps));
    return options;
  }

  private static int skipped(Insn insn, Producers.Route route) {
    return route.onlyNarrows() && insn.isNarrowLoad() ? 0 : route.skipped();
  }

  /** C2 turns {@code x + (y + 7)} into {@code (x + y) + 7}, so one bytecode makes two additions. */
  private boolean isHalfOfSum(int index, Bytecode user) {
    if (!SUM.equals(user.operation())
        || !SUM.equals(evidence.code().insn(index).operation())
        || user.hasConstantOperand()) {
      return false;
    }
    int consumer = evidence.values().consumerOf(index);
    return consumer != Machine.NONE
        && evidence.code().insn(consumer).addsConstant()
        && takesOverConstant(user);
  }

  private boolean takesOverConstant(Bytecode sum) {
    return evidence
        .producers()
        .directlyOf(sum)
        .anyMatch(
            feed -> SUM.fit(feed.operation(), false) != Fit.NONE && feed.hasConstantOperand());
  }

  private boolean isImmediateUnexplained(Insn insn, Bytecode bytecode) {
    return insn.hasImmediate()
        && insn.op() == bytecode.op()
        && TAKE_IMMEDIATES.contains(insn.op())
        && !bytecode.hasConstantOperand()
        && !(insn.op() == Op.ADD && takesOverConstant(bytecode));
  }

  /** What the kinds alone say for a pair. Nothing says 0. */
  private static double gain(Insn insn, Bytecode bytecode) {
    // An inlined call has no instructions of its own.
    if (insn.op().isHelper()
        || (insn.op() != Op.CALL && bytecode.op() == Op.CALL && bytecode.isSeenInto())) {
      return 0;
    }
    return switch (bytecode.fit(insn.operation())) {
      case SAME -> SAME;
      case RELATED -> RELATED;
      case NONE -> 0;
    };
  }

  /** Decoding a pointer and loading an array's length are parts of the access. */
  private static boolean formsAddress(Insn insn, Bytecode user) {
    boolean access = user.op() == Op.LOAD || user.op() == Op.STORE;
    return access
        && (insn.op() == Op.ADDRESS || insn.op() == Op.SHIFT_LEFT || insn.op() == Op.LOAD);
  }

  /** What an instruction's inputs say for its being a bytecode. */
  double support(int index, Bytecode bytecode) {
    return support(horizonOf(index), index, bytecode);
  }

  private double support(int horizon, int index, Bytecode bytecode) {
    List<DataFlow.Input> inputs = index < horizon ? List.of() : evidence.values().inputsOf(index);
    if (inputs.isEmpty()) {
      return 0;
    }
    long place = (long) horizon << 32 | index;
    int known = guesses.find(place, bytecode.id());
    if (known != PairIds.NONE) {
      return Double.longBitsToDouble(scores.get(known));
    }
    // The address of a static field is a constant, and comes from no other instruction.
    if (bytecode.op() == Op.LOAD && !bytecode.hasOperands()) {
      return -SAME;
    }

    double total = 0;
    for (DataFlow.Input input : inputs) {
      total += DECAY * support(horizon, index, input, bytecode);
    }

    if (guesses.id(place, bytecode.id()) == scores.size()) {
      scores.add(Double.doubleToRawLongBits(total));
    }
    return total;
  }

  private double support(int horizon, int index, DataFlow.Input input, Bytecode user) {
    double best = Double.NEGATIVE_INFINITY;
    for (int definition : input.definitions()) {
      Optional<Label> anchor = anchors.label(definition);
      if (anchor.isPresent()) {
        best = Math.max(best, agreement(definition, anchor.get().bytecode(), user));
      } else if (input.only() != Machine.NONE && definition < index) {
        best = 0;
        for (Option option : options(horizon, definition, user)) {
          best = Math.max(best, option.score());
        }
      } else {
        best = Math.max(best, 0);
      }
    }
    return best;
  }

  private double agreement(int definition, Bytecode known, Bytecode user) {
    Producers.Route route = evidence.producers().of(user).get(known);
    if (route != null) {
      return Math.max(0, KNOWN - PER_SKIPPED * skipped(evidence.code().insn(definition), route));
    }
    return known.equals(user) ? HELPS : CONTRADICTED;
  }
}
