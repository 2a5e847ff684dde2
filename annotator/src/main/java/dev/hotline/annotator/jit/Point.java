package dev.hotline.annotator.jit;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bytecode of a scope that the log, the machine code or a sample says something about. */
final class Point {
  final List<Target> targets = new ArrayList<>(1);
  final Meter time = new Meter();
  int line = Frame.NO_LINE;

  /** The kind of call to Java that the machine code has here. */
  @Nullable Outcome instruction;

  /** The time in calls from here that no target stands for, and their selves by callee. */
  final Meter dispatched = new Meter();

  final Map<Method, Long> receivers = new HashMap<>(0);
  long dispatchSelf;

  @Nullable Target find(Method callee, boolean inlined) {
    for (Target target : targets) {
      if (target.isInlined() == inlined && target.callee.equals(callee)) {
        return target;
      }
    }
    return null;
  }

  /** Where the JIT decides twice on the same, its last reason stands. */
  Target add(Method callee, boolean inlined, String reason) {
    Target target = find(callee, inlined);
    if (target == null) {
      target = new Target(callee, inlined);
      targets.add(target);
    }
    target.reason = reason.isEmpty() ? target.reason : reason;
    return target;
  }

  boolean isLogged() {
    return targets.stream().anyMatch(target -> !target.reason.isEmpty());
  }
}
