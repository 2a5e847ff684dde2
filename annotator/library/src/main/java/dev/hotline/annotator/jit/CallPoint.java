package dev.hotline.annotator.jit;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bytecode of a scope that the log, the machine code or a sample says something about. */
final class CallPoint {
  final List<CallTarget> targets = new ArrayList<>(1);
  final InclusiveWeight time = new InclusiveWeight();
  int line = Frame.NO_LINE;

  /** The kind of call to Java that the machine code has here. */
  @Nullable Outcome instruction;

  /** The time in calls from here that no target stands for, and their selves by callee. */
  final InclusiveWeight dispatched = new InclusiveWeight();

  final Map<Method, InclusiveWeight> receivers = new HashMap<>(0);
  long dispatchSelf;

  @Nullable CallTarget find(Method callee, boolean inlined) {
    for (CallTarget target : targets) {
      if (target.isInlined() == inlined && target.callee.equals(callee)) {
        return target;
      }
    }
    return null;
  }

  /** Where the JIT decides twice on the same, its last reason stands. */
  CallTarget add(Method callee, boolean inlined, String reason) {
    CallTarget target = find(callee, inlined);
    if (target == null) {
      target = new CallTarget(callee, inlined);
      targets.add(target);
    }
    target.reason = reason.isEmpty() ? target.reason : reason;
    return target;
  }

  boolean isLogged() {
    return targets.stream().anyMatch(target -> !target.reason.isEmpty());
  }
}
