package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.align.StepMatch.Match;
import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Step;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.Certainty;
import dev.hotline.annotator.attribution.tree.OperandSources;
import dev.hotline.annotator.attribution.tree.SiteNesting;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The one cost function. The cost of an alignment is a sum over its steps and over its links, each
 * with a few features. It is worked with as odds, which multiply. A null site stands for all those
 * that were not thought of.
 */
final class Costs {
  private static final int NEAR_RECORD = 4;

  // Columns of ORDER and VALUE.
  private static final int LOST = 0;
  private static final int UNRELATED = 1;
  private static final int SAME = 2;
  private static final int AGAIN = 3;
  private static final int TWIN = 4;
  private static final int FIRST_DEPTH = 5;

  /** What a step or a link may show that agrees with its sites, or differs. */
  enum Detail {
    OFFSET,
    WIDTH,
    PURPOSE,
    /** Of an {@code if}. */
    ARM,
    CASE
  }

  /** Which record is gone by. */
  enum Witness {
    OWN,
    NEXT,
    NEXT_OF_C1,
    NEXT_INTRINSIC
  }

  /** How a site stands to the one that this record names. */
  enum Named {
    SAME,
    SOURCE,
    LINE,
    BEFORE
  }

  /** Distances are measured from one site of a link, best from the one that is asked about most. */
  enum Effort {
    FROM_FIRST,
    FROM_SECOND,
    /**
     * From the first, and with only an estimate of the second's sources, which saves exploring it.
     */
    GLANCE
  }

  private final Steps steps;
  private final RecordSites records;
  private final Anchors anchors;
  private final Weights weights;

  // Those of the last step or link that was rated.
  private final int[] features = new int[12];
  private int count;

  Costs(Steps steps, RecordSites records, Anchors anchors, Weights weights) {
    this.steps = steps;
    this.records = records;
    this.anchors = anchors;
    this.weights = weights;
  }

  boolean allows(Step step, BytecodeSite site) {
    return weights.odds(makes(step, opFor(step, site), site)) > 0
        && site.certainty() != Certainty.DEAD;
  }

  private Op opFor(Step step, BytecodeSite site) {
    return site.action().isOfArray() && steps.readsLength(step) ? Op.LOAD_LENGTH : step.op();
  }

  private static int makes(Step step, Op op, BytecodeSite site) {
    boolean locks = (step.op() == Op.LOCK || step.op() == Op.CALL_STUB) && site.locks();
    return FeatureTable.MAKES.at(locks ? Action.MONITOR : site.action(), op);
  }

  double odds(Step step, @Nullable BytecodeSite site) {
    count = 0;
    Op.Role role = step.op().role();
    RecordDensity density = records.density();
    if (site == null) {
      add(FeatureTable.LOST.at(density, role));
      return product();
    }
    Op op = opFor(step, site);
    Insn insn = steps.code().insn(step.index());
    add(makes(step, op, site));
    if (op != Op.LOAD_LENGTH) {
      MemoryAccess access = insn.access();
      addDetail(Detail.OFFSET, StepMatch.offset(step, access, site));
      addDetail(Detail.WIDTH, StepMatch.width(step, access, site));
      addDetail(Detail.PURPOSE, StepMatch.purpose(step, insn.callee(), site));
      add(FeatureTable.CONSTANT.at(role, StepMatch.constant(step, site)));
    }
    boolean inner = steps.isInner(step);
    add(
        (inner
                ? FeatureTable.INNER
                : site.isGuessed() ? FeatureTable.GUESSED : FeatureTable.RECORDED)
            .at(density, site.certainty()));
    if (!inner && anchors.isTaken(site, role)) {
      add(FeatureTable.TAKEN.at(density, role));
    }
    addRecord(step, site);
    return product();
  }

  private void addDetail(Detail detail, Match match) {
    if (match != Match.UNKNOWN) {
      add(FeatureTable.DETAIL.at(detail, match));
    }
  }

  private void addRecord(Step step, BytecodeSite site) {
    BytecodeSite own = records.own(step.index());
    BytecodeSite recorded = own != null ? own : records.next(step.index());
    // Where records are missing, the next one may be of any later code.
    boolean loose =
        own == null && (records.density() == RecordDensity.COARSE || steps.isInner(step));
    if (recorded != null && loose && recorded.action() != Action.INTRINSIC) {
      return;
    }
    // Where two ways meet, the record names the end of either.
    if (recorded == null || recorded.action() == Action.GOTO) {
      return;
    }
    Witness row =
        own != null
            ? Witness.OWN
            : recorded.action() == Action.INTRINSIC ? Witness.NEXT_INTRINSIC : Witness.NEXT;
    row = records.density() == RecordDensity.FULL ? Witness.NEXT_OF_C1 : row;
    if (recorded == site) {
      add(FeatureTable.RECORD.at(row, Named.SAME));
    } else if (recorded.sources().indexOf(site) >= 0) {
      add(FeatureTable.RECORD.at(row, Named.SOURCE));
    } else if (recorded.sharesLineWith(site)) {
      add(FeatureTable.RECORD.at(row, Named.LINE));
    } else if (recorded.behind().distance(site) <= NEAR_RECORD) {
      add(FeatureTable.RECORD.at(row, Named.BEFORE));
    }
  }

  double odds(Link link, @Nullable BytecodeSite from, @Nullable BytecodeSite to, Effort effort) {
    count = 0;
    int gap = LOST;
    int feeding = LOST;
    if (from != null && from == to) {
      Op op = steps.get(link.from).op();
      gap = op == steps.get(link.to).op() && StepMatch.makesOne(from.action(), op) ? AGAIN : SAME;
      feeding =
          link.value == Link.NONE || !from.hasInput(from) ? gap : feeding(from, to, link.shared);
    } else if (from != null && to != null) {
      if (link.order != Link.NONE) {
        boolean fromFirst = effort != Effort.FROM_SECOND;
        gap =
            link.alike
                ? Gaps.inRow(from, to)
                : Gaps.between(from, to, fromFirst, isControl(link.from) && isControl(link.to));
        if (link.loop != Link.Loop.NONE) {
          addLoops(link.loop, from, to);
        }
        if (link.jump != Link.NONE && (from.action().isIf() || from.action() == Action.SWITCH)) {
          addArm(link, from, to);
        }
      }
      if (link.value != Link.NONE) {
        feeding =
            effort == Effort.GLANCE
                ? (to.hasInput(from) ? FIRST_DEPTH : TWIN)
                : feeding(from, to, link.shared);
      }
    }
    if (link.order != Link.NONE) {
      add(FeatureTable.ORDER.at(link.order, gap));
    }
    if (link.value != Link.NONE) {
      // A value with several users is one for all the bytecodes that compute it.
      add(
          FeatureTable.VALUE.at(
              link.value, feeding == TWIN && link.shared ? FIRST_DEPTH : feeding));
    }
    return product();
  }

  /** The JIT may have unrolled an inner loop, or found that it never repeats. */
  private void addLoops(Link.Loop loop, BytecodeSite one, BytecodeSite other) {
    BytecodeSite ofOne = SiteNesting.loopOf(one);
    BytecodeSite ofOther = SiteNesting.loopOf(other);
    if (ofOne == null || ofOne != ofOther) {
      boolean nested =
          ofOne != null
              && ofOther != null
              && (SiteNesting.isInLoop(one, ofOther) || SiteNesting.isInLoop(other, ofOne));
      add(FeatureTable.LOOP.at(loop.ordinal(), nested ? 0 : 1));
    }
  }

  private boolean isControl(int step) {
    return steps.get(step).op().role() == Op.Role.CONTROL;
  }

  /** Whether the second site is in the arm that the branch takes towards the second step. */
  private void addArm(Link link, BytecodeSite test, BytecodeSite next) {
    Step branch = steps.get(link.from);
    Condition condition = steps.code().insn(branch.index()).condition();
    Optional<Boolean> agrees =
        SiteNesting.isInArm(
            next, test, link.jump == 1 ? condition : condition.negated(), branch.constant());
    if (agrees.isPresent()) {
      addDetail(test.action() == Action.SWITCH ? Detail.CASE : Detail.ARM, Match.of(agrees.get()));
    }
  }

  private static int feeding(BytecodeSite maker, BytecodeSite user, boolean shared) {
    OperandSources sources = user.sources();
    int index = sources.indexOf(maker);
    if (index < 0) {
      return sources.hasTwinOf(maker)
          ? TWIN
          : shared && maker.sharesArrayWith(user) ? SAME : UNRELATED;
    }
    return FIRST_DEPTH
        + sources.depth(index)
        - 1
        + (sources.isMerged(index) ? OperandSources.MAX_DEPTH : 0);
  }

  private void add(int feature) {
    features[count++] = feature;
  }

  private double product() {
    double odds = 1;
    for (int i = 0; i < count; i++) {
      odds *= weights.odds(features[i]);
    }
    return odds;
  }

  /** Gives the features of what was rated last, which is how weights are fitted. */
  void forEachFeature(IntConsumer action) {
    for (int i = 0; i < count; i++) {
      action.accept(features[i]);
    }
  }
}
