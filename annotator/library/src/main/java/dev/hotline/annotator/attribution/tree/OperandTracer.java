package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.bytecode.Operands;
import java.util.ArrayList;
import java.util.List;

/** Follows operands to the sites that make them, through locals, arguments and results. */
final class OperandTracer {
  private static final int MAX_HOPS = 12;
  private static final int MAX_INPUTS = 16;
  private static final int MAX_CHOICE = 6;
  private static final BytecodeSite[] NONE = {};

  private final List<BytecodeSite> found = new ArrayList<>(4);

  // Values may pass through each other round a loop, in more ways than could be followed.
  private int operandsLeft = 128;

  /**
   * What constants do to a site.
   *
   * @param whole whether it is itself a constant
   */
  record Folding(long constant, boolean whole) {}

  private OperandTracer() {}

  static Folding fold(BytecodeSite site, MethodFacts code, Action action) {
    int position = site.position();
    long constant = code.constant(position);
    boolean stores =
        action == Action.PUT_FIELD || action == Action.PUT_ELEMENT || action == Action.ATOMIC;
    if (!action.folds() && !stores) {
      return new Folding(constant, false);
    }
    int user = action.isIf() && code.followsComparison(position) ? position - 1 : position;
    int count = code.code().operands().count(user);
    int constants = 0;
    for (int operand = stores ? Math.max(0, count - 1) : 0; operand < count; operand++) {
      long value = constantOf(site.scope(), code, user, operand, 0);
      constants += value == Constants.NONE ? 0 : 1;
      constant = value == Constants.NONE ? constant : value;
    }
    return new Folding(constant, !stores && count > 0 && constants == count);
  }

  /** Looks back only a little way, so that a long chain costs no more. */
  private static long constantOf(Scope scope, MethodFacts code, int user, int operand, int hops) {
    Operands operands = code.code().operands();
    int[] sources = operands.sources(user, operand);
    if (sources.length != 1 || hops > MAX_HOPS) {
      return Constants.NONE;
    }
    int source = sources[0];
    if (source < 0) {
      BytecodeSite call = scope.caller();
      MethodFacts outer = call == null ? null : call.facts();
      int argument =
          call == null || outer == null
              ? -1
              : outer.code().operands().count(call.position()) + source;
      return call == null || outer == null || argument < 0
          ? Constants.NONE
          : constantOf(call.scope(), outer, call.position(), argument, hops + 1);
    }
    Action action = code.action(source);
    if (action == Action.PASS && operands.count(source) == 1) {
      return constantOf(scope, code, source, 0, hops + 1);
    }
    return action == Action.CONSTANT ? code.constant(source) : Constants.NONE;
  }

  /** The sites whose results are a site's operands. A method's entry stands for its parameters. */
  static BytecodeSite[] inputs(BytecodeSite site) {
    if (site.inputs == null) {
      OperandTracer values = new OperandTracer();
      values.addOperands(site, 0);
      site.inputs = values.found.toArray(NONE);
    }
    return site.inputs;
  }

  /** The sites that make what a store stores. */
  static List<BytecodeSite> stored(BytecodeSite store) {
    OperandTracer values = new OperandTracer();
    values.addArgument(store, -1, 0);
    return values.found;
  }

  private void addOperands(BytecodeSite site, int hops) {
    MethodFacts code = site.facts();
    for (int back = 1;
        code != null && back <= code.code().operands().count(site.position());
        back++) {
      addArgument(site, -back, hops);
    }
  }

  /**
   * Operands count from the last, which is -1. What a lambda has captured comes before its
   * arguments, and is found through its receiver.
   */
  private void addArgument(BytecodeSite user, int number, int hops) {
    MethodFacts code = user.facts();
    Scope scope = user.scope();
    if (hops > MAX_HOPS || operandsLeft-- <= 0) {
      return;
    } else if (code == null) {
      addParameter(scope, number, hops);
      return;
    }
    Operands operands = code.code().operands();
    int count = operands.count(user.position());
    int[] sources =
        count == 0 ? new int[0] : operands.sources(user.position(), Math.max(0, count + number));
    for (int source : sources) {
      if (source < 0) {
        addParameter(scope, source, hops);
      } else if (scope.liveness(code).certaintyOf(source) != Certainty.DEAD) {
        addResult(scope.at(source), hops + 1);
        if (sources.length > 1) {
          addChoice(scope, code, source, hops);
        }
      }
    }
  }

  private void addParameter(Scope scope, int number, int hops) {
    BytecodeSite call = scope.caller();
    if (call != null) {
      addArgument(call, number, hops + 1);
    }
  }

  private void addResult(BytecodeSite maker, int hops) {
    Action action = maker.action();
    if (action == Action.PASS
        || action == Action.CHECK_TYPE
        || (maker.isInlinedLate() && maker.named().isEmpty())) {
      addOperands(maker, hops);
    }
    for (Scope callee : maker.callees()) {
      for (BytecodeSite exit : callee.exits()) {
        MethodFacts code = exit.facts();
        if (code == null) {
          addResult(exit, hops + 1);
        } else {
          addArgument(exit, -1, hops + 1);
          if (callee.exits().size() > 1) {
            addChoice(callee, code, exit.position(), hops);
          }
        }
      }
    }
    if (action.makesCode() && action != Action.INLINED) {
      add(maker);
    }
  }

  /** The JIT may use the test that picks a value in place of the value, or pick with no branch. */
  private void addChoice(Scope scope, MethodFacts code, int value, int hops) {
    int at = value;
    for (int steps = 0; steps < MAX_CHOICE && at != BytecodeFlow.NONE; steps++) {
      at = code.graph().dominator(at);
      if (at != BytecodeFlow.NONE && code.plainAction(at).isIf() && add(scope.at(at))) {
        if (code.plainAction(value) == Action.CONSTANT
            || code.plainAction(value) == Action.RETURN) {
          addOperands(scope.at(at), hops + 2);
        }
        return;
      }
    }
  }

  private boolean add(BytecodeSite site) {
    return found.size() < MAX_INPUTS && !found.contains(site) && found.add(site);
  }
}
