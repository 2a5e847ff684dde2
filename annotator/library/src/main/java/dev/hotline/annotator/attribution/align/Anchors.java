package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.ControlFlow;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Step;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.InlineTree;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The steps whose sites are beyond doubt: safepoints, whose records the JVM depends on; the checks
 * that lead to them; and steps with a record that fits them in every way.
 */
final class Anchors {
  private static final int NONE = MachineCode.NONE;
  private static final int MAX_FAST_PATH = 100;
  private static final int ROLES = Op.Role.values().length;

  private final Steps steps;
  private final MachineCode code;
  private final ControlFlow flow;
  private final RecordSites records;
  private final Weights weights;
  private final @Nullable BytecodeSite[] sites;
  private final BitSet taken = new BitSet();

  Anchors(Steps steps, RecordSites records, InlineTree tree, Weights weights) {
    this.weights = weights;
    this.steps = steps;
    this.code = steps.code();
    this.flow = steps.flow();
    this.records = records;
    this.sites = new BytecodeSite[steps.size()];
    for (int id = 0; id < sites.length; id++) {
      Step step = steps.get(id);
      switch (step.op()) {
        case ENTRY -> sites[id] = tree.entry();
        case POLL, CALL, CALL_JVM -> sites[id] = records.own(step.index());
        case TRAP -> addTrap(step);
        default -> addGuard(step);
      }
    }
    for (int id = 0; id < sites.length; id++) {
      Step step = steps.get(id);
      BytecodeSite site = sites[id] == null ? fitting(step) : sites[id];
      sites[id] = site;
      if (site != null && step.op() != Op.TRAP) {
        taken.set(site.id() * ROLES + step.op().role().ordinal());
      }
    }
  }

  private void addTrap(Step trap) {
    BytecodeSite site = records.own(trap.index());
    sites[trap.id()] = site;
    if (site != null && code.prunes(trap.index())) {
      site.markTrap(Condition.UNKNOWN, 0);
    }
  }

  /** A check for null, a bound, a type, free memory or an arm that never ran. */
  private void addGuard(Step step) {
    int index = step.index();
    if (step.op() == Op.PRE_BARRIER
        || step.op() == Op.POST_BARRIER
        || code.target(index) == NONE
        || !code.fallsThrough(index)) {
      return;
    }
    int call = flow.slowCall(code.target(index));
    boolean onJump = call != NONE;
    call = onJump ? call : flow.slowCall(index + 1);
    BytecodeSite site = call == NONE ? null : records.own(call);
    if (site == null) {
      return;
    } else if (code.op(call) == Op.TRAP) {
      Condition condition = code.insn(index).condition();
      if (code.prunes(call)) {
        site.markTrap(onJump ? condition : condition.negated(), step.constant());
      }
      sites[step.id()] = site;
    } else if (onJump && isCheck(step) && site.action() != Action.THROW) {
      sites[step.id()] = site;
      addFastPath(index, call, site);
    }
  }

  /**
   * The program's own {@code if} may lead straight to a call of the JVM, and has its own record.
   */
  private boolean isCheck(Step branch) {
    BytecodeSite own = records.own(branch.index());
    return own == null
        || !own.action().isIf()
        || (branch.index() > 0 && steps.op(branch.index() - 1) == Op.THREAD);
  }

  /** An allocation's code lies between the branch to its slow path and that path's way back. */
  private void addFastPath(int branch, int call, BytecodeSite site) {
    if (!code.insn(call).callee().contains("new_")) {
      return;
    }
    int back = call;
    while (back < call + MAX_FAST_PATH && code.fallsThrough(back) && !flow.isJoin(back + 1)) {
      back++;
    }
    int end = code.fallsThrough(back) ? back + 1 : code.target(back);
    for (int at = branch + 1; at < end && end - branch <= MAX_FAST_PATH; at++) {
      if (steps.last(at) != NONE) {
        sites[steps.last(at)] = site;
      }
    }
  }

  /**
   * A record describes the instruction that ends at it. But a node with no code, such as the merge
   * at the start of the next block, replaces the record of the instruction before it.
   */
  private @Nullable BytecodeSite fitting(Step step) {
    boolean full = records.density() == RecordDensity.FULL;
    BytecodeSite site = full ? records.next(step.index()) : records.own(step.index());
    boolean makes =
        site != null
            && (StepMatch.isPlain(step.op(), site.action())
                || (full && weights.allows(site.action(), step.op())));
    return site != null && makes && StepMatch.agrees(steps, step, site) ? site : null;
  }

  @Nullable BytecodeSite of(int step) {
    return sites[step];
  }

  /** Whether a site has a step in some role already. Most have only one. */
  boolean isTaken(BytecodeSite site, Op.Role role) {
    return taken.get(site.id() * ROLES + role.ordinal());
  }
}
