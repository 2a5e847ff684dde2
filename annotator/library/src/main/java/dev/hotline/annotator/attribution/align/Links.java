package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Op.Role;
import dev.hotline.annotator.attribution.machine.Step;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ties each step that is no anchor to the steps just before and after it, to the nearest ones that
 * keep the bytecode's order, and to those whose values it makes or uses.
 */
final class Links {
  private static final int NONE = MachineCode.NONE;
  private static final int MAX_WAYS = 4;
  private static final int MAX_PER_STEP = 16;
  private static final int MAX_WALK = 200;
  private static final int NEAR = 6;

  private final Steps steps;
  private final MachineCode code;
  private final Anchors anchors;
  private final List<@Nullable List<Link>> byStep;

  // For the walk back from one step.
  private final int[] visits;
  private int walk;
  private int budget;
  private int ways;

  Links(Steps steps, Anchors anchors) {
    this.steps = steps;
    this.code = steps.code();
    this.anchors = anchors;
    this.byStep = new ArrayList<>(Collections.nCopies(steps.size(), null));
    this.visits = new int[code.size()];
    NearestAnchors landmarks = new NearestAnchors(steps, anchors);
    for (int id = 0; id < steps.size(); id++) {
      Step step = steps.get(id);
      if (step.op() != Op.TRAP) {
        if (step.op() == Op.CALL_STUB || step.op() == Op.ATOMIC || step.op() == Op.FENCE) {
          addBefore(step, Link.Order.NEXT_ALIKE);
        }
        addBefore(step, Link.Order.NEXT);
        if (step.op().role() == Role.CONTROL) {
          addBefore(step, Link.Order.NEXT_CONTROL);
        }
      }
    }
    for (int id = 0; id < steps.size(); id++) {
      Step step = steps.get(id);
      if (anchors.of(id) == null && !steps.isInner(step)) {
        addLandmark(landmarks.before(step.index()), id);
        addLandmark(id, landmarks.after(step.index()));
      }
      steps.forEachInput(step, maker -> addValue(steps.get(maker), step));
    }
  }

  private void addBefore(Step step, Link.Order order) {
    if (order == Link.Order.NEXT
        && step.id() > 0
        && steps.get(step.id() - 1).index() == step.index()) {
      addOrder(steps.get(step.id() - 1), step, Link.Order.NEXT, Link.NONE);
      return;
    }
    walk++;
    budget = MAX_WALK;
    ways = order == Link.Order.NEXT_ALIKE ? 1 : MAX_WAYS;
    walkBack(step.index(), step, order);
  }

  private void walkBack(int start, Step step, Link.Order order) {
    int index = start;
    while (budget-- > 0 && ways > 0) {
      if (!steps.flow().isJoin(index)) {
        if (arrives(index - 1, index, step, order)) {
          return;
        }
        index--;
        continue;
      }
      for (int before : steps.flow().predecessors(index)) {
        if (visits[before] != walk && !code.isRare(before)) {
          visits[before] = walk;
          if (ways > 0 && !arrives(before, index, step, order)) {
            walkBack(before, step, order);
          }
        }
      }
      return;
    }
  }

  /** Links the step at an instruction, if it has one of the kind that is sought. */
  private boolean arrives(int index, int after, Step step, Link.Order order) {
    int id = steps.last(index);
    if (id == NONE || !isSought(steps.get(id).op(), step, order)) {
      return false;
    }
    ways--;
    boolean branches = steps.get(id).op().isBranch() && code.target(index) != index + 1;
    addOrder(steps.get(id), step, order, branches ? (after == index + 1 ? 0 : 1) : Link.NONE);
    return true;
  }

  private static boolean isSought(Op op, Step step, Link.Order order) {
    return switch (order) {
      case NEXT_CONTROL -> op.role() == Role.CONTROL;
      case NEXT_ALIKE -> op == step.op();
      default -> true;
    };
  }

  private void addLandmark(int from, int to) {
    if (from != NONE && to != NONE) {
      boolean near = from < to && to - from <= NEAR;
      addOrder(
          steps.get(from), steps.get(to), near ? Link.Order.NEAR : Link.Order.DISTANT, Link.NONE);
    }
  }

  private void addOrder(Step from, Step to, Link.Order order, int jump) {
    Link link = between(from, to);
    if (link != null && link.order == Link.NONE) {
      link.alike = order == Link.Order.NEXT_ALIKE;
      Link.Order kind =
          order == Link.Order.NEXT && isAttached(from.op(), to.op()) ? Link.Order.ATTACHED : order;
      link.order = FeatureTable.pairRow(kind, from.op().role(), to.op().role());
      link.jump = jump;
      // C2 splits a counted loop in two, and has only the outer one poll.
      int loop = steps.flow().loopOf(from.index());
      boolean polls = to.op() == Op.POLL && order != Link.Order.DISTANT;
      if (loop != NONE && (polls || loop == steps.flow().loopOf(to.index()))) {
        link.loop = steps.flow().isStraight(loop) ? Link.Loop.STRAIGHT : Link.Loop.BRANCHING;
      }
    }
  }

  private static boolean isAttached(Op first, Op second) {
    return switch (second) {
      case POST_BARRIER, FENCE ->
          stores(first) || first == Op.PRE_BARRIER || first == Op.POST_BARRIER;
      // A swap has the old value only afterwards.
      case PRE_BARRIER -> first == Op.ATOMIC;
      default -> first == Op.PRE_BARRIER && stores(second);
    };
  }

  private static boolean stores(Op op) {
    return op.role() == Role.STORE || op == Op.ATOMIC;
  }

  private void addValue(Step maker, Step user) {
    Link link = between(maker, user);
    if (link != null) {
      Link.Value kind = kindOf(maker, user);
      link.shared = kind == Link.Value.SHARED;
      link.value = FeatureTable.pairRow(kind, maker.op().role(), user.op().role());
    }
  }

  private Link.Value kindOf(Step maker, Step user) {
    if (maker.id() > user.id()) {
      return Link.Value.CARRIED;
    } else if (steps.firstUser(maker) != user.id()) {
      return Link.Value.SHARED;
    } else if (user.op().isCall() || user.op() == Op.RETURN) {
      return Link.Value.ARGUMENT;
    }
    return steps.isShared(maker) ? Link.Value.FIRST : Link.Value.ONLY;
  }

  /** Null where a link would say nothing, or where a step has its fill. */
  private @Nullable Link between(Step from, Step to) {
    List<Link> ofFrom = listOf(from.id());
    List<Link> ofTo = listOf(to.id());
    List<Link> either = ofTo != null ? ofTo : ofFrom;
    if (either == null || from.id() == to.id()) {
      return null;
    }
    for (Link link : either) {
      if (link.from == from.id() && link.to == to.id()) {
        return link;
      }
    }
    if ((ofFrom != null && ofFrom.size() >= MAX_PER_STEP)
        || (ofTo != null && ofTo.size() >= MAX_PER_STEP)) {
      return null;
    }
    Link link = new Link(from.id(), to.id());
    if (ofFrom != null) {
      ofFrom.add(link);
    }
    if (ofTo != null) {
      ofTo.add(link);
    }
    return link;
  }

  /** An anchor needs none. */
  private @Nullable List<Link> listOf(int step) {
    if (anchors.of(step) == null && byStep.get(step) == null) {
      byStep.set(step, new ArrayList<>(6));
    }
    return byStep.get(step);
  }

  List<Link> of(int step) {
    List<Link> links = byStep.get(step);
    return links == null ? List.of() : links;
  }
}
