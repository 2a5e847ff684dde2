package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.align.Fits.Match;
import dev.hotline.annotator.attribution.machine.Access;
import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Step;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.tree.Grade;
import dev.hotline.annotator.attribution.tree.Nesting;
import dev.hotline.annotator.attribution.tree.Site;
import dev.hotline.annotator.attribution.tree.Sources;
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
  private final Records records;
  private final Anchors anchors;
  private final Weights weights;

  // Those of the last step or link that was rated.
  private final int[] features = new int[12];
  private int count;

  Costs(Steps steps, Records records, Anchors anchors, Weights weights) {
    this.steps = steps;
    this.records = records;
    this.anchors = anchors;
    this.weights = weights;
  }

  boolean allows(Step step, Site site) {
    return weights.odds(makes(step, opFor(step, site), site)) > 0 && site.grade() != Grade.DEAD;
  }

  private Op opFor(Step step, Site site) {
    return site.action().isOfArray() && steps.readsLength(step) ? Op.LOAD_LENGTH : step.op();
  }

  private static int makes(Step step, Op op, Site site) {
    boolean locks = (step.op() == Op.LOCK || step.op() == Op.CALL_STUB) && site.locks();
    return Table.MAKES.at(locks ? Action.MONITOR : site.action(), op);
  }

  double odds(Step step, @Nullable Site site) {
    count = 0;
    Op.Role role = step.op().role();
    Grain grain = records.grain();
    if (site == null) {
      add(Table.LOST.at(grain, role));
      return product();
    }
    Op op = opFor(step, site);
    Insn insn = steps.code().insn(step.index());
    add(makes(step, op, site));
    if (op != Op.LOAD_LENGTH) {
      Access access = insn.access();
      addDetail(Detail.OFFSET, Fits.offset(step, access, site));
      addDetail(Detail.WIDTH, Fits.width(step, access, site));
      addDetail(Detail.PURPOSE, Fits.purpose(step, insn.callee(), site));
      add(Table.CONSTANT.at(role, Fits.constant(step, site)));
    }
    boolean inner = steps.isInner(step);
    add(
        (inner ? Table.INNER : site.isGuessed() ? Table.GUESSED : Table.RECORDED)
            .at(grain, site.grade()));
    if (!inner && anchors.isTaken(site, role)) {
      add(Table.TAKEN.at(grain, role));
    }
    addRecord(step, site);
    return product();
  }

  private void addDetail(Detail detail, Match match) {
    if (match != Match.UNKNOWN) {
      add(Table.DETAIL.at(detail, match));
    }
  }

  private void addRecord(Step step, Site site) {
    Site own = records.own(step.index());
    Site recorded = own != null ? own : records.next(step.index());
    // Where records are missing, the next one may be of any later code.
    boolean loose = own == null && (records.grain() == Grain.COARSE || steps.isInner(step));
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
    row = records.grain() == Grain.FULL ? Witness.NEXT_OF_C1 : row;
    if (recorded == site) {
      add(Table.RECORD.at(row, Named.SAME));
    } else if (recorded.sources().indexOf(site) >= 0) {
      add(Table.RECORD.at(row, Named.SOURCE));
    } else if (recorded.sharesLineWith(site)) {
      add(Table.RECORD.at(row, Named.LINE));
    } else if (recorded.behind().distance(site) <= NEAR_RECORD) {
      add(Table.RECORD.at(row, Named.BEFORE));
    }
  }

  double odds(Link link, @Nullable Site from, @Nullable Site to, Effort effort) {
    count = 0;
    int gap = LOST;
    int feeding = LOST;
    if (from != null && from == to) {
      Op op = steps.get(link.from).op();
      gap = op == steps.get(link.to).op() && Fits.makesOne(from.action(), op) ? AGAIN : SAME;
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
      add(Table.ORDER.at(link.order, gap));
    }
    if (link.value != Link.NONE) {
      // A value with several users is one for all the bytecodes that compute it.
      add(Table.VALUE.at(link.value, feeding == TWIN && link.shared ? FIRST_DEPTH : feeding));
    }
    return product();
  }

  /** The JIT may have unrolled an inner loop, or found that it never repeats. */
  private void addLoops(Link.Loop loop, Site one, Site other) {
    Site ofOne = Nesting.loopOf(one);
    Site ofOther = Nesting.loopOf(other);
    if (ofOne == null || ofOne != ofOther) {
      boolean nested =
          ofOne != null
              && ofOther != null
              && (Nesting.isInLoop(one, ofOther) || Nesting.isInLoop(other, ofOne));
      add(Table.LOOP.at(loop.ordinal(), nested ? 0 : 1));
    }
  }

  private boolean isControl(int step) {
    return steps.get(step).op().role() == Op.Role.CONTROL;
  }

  /** Whether the second site is in the arm that the branch takes towards the second step. */
  private void addArm(Link link, Site test, Site next) {
    Step branch = steps.get(link.from);
    Condition condition = steps.code().insn(branch.index()).condition();
    Optional<Boolean> agrees =
        Nesting.isInArm(
            next, test, link.jump == 1 ? condition : condition.negated(), branch.constant());
    if (agrees.isPresent()) {
      addDetail(test.action() == Action.SWITCH ? Detail.CASE : Detail.ARM, Match.of(agrees.get()));
    }
  }

  private static int feeding(Site maker, Site user, boolean shared) {
    Sources sources = user.sources();
    int index = sources.indexOf(maker);
    if (index < 0) {
      return sources.hasTwinOf(maker)
          ? TWIN
          : shared && maker.sharesArrayWith(user) ? SAME : UNRELATED;
    }
    return FIRST_DEPTH
        + sources.depth(index)
        - 1
        + (sources.isMerged(index) ? Sources.MAX_DEPTH : 0);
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
