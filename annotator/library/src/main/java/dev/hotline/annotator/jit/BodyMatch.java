package dev.hotline.annotator.jit;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How well a compilation agrees with a piece of code, or with a frame of a sample. */
final class BodyMatch {
  private final CompiledBody body;
  private boolean possible = true;
  private int doubts;

  private BodyMatch(CompiledBody body) {
    this.body = body;
  }

  static BodyMatch of(CompiledBody logged, NmethodCalls code) {
    BodyMatch fit = new BodyMatch(logged);
    fit.compare(code.top(), logged.top, code.decoded());
    return fit;
  }

  /** With {@code bound}, the frame is known to be in a call that cannot be virtual. */
  static BodyMatch of(CompiledBody body, PhysicalFrame physical, boolean bound) {
    BodyMatch fit = new BodyMatch(body);
    List<Frame> frames = physical.frames();
    MethodCopy scope = body.top;
    for (int i = 0; i + 1 < frames.size(); i++) {
      Frame caller = frames.get(i);
      scope = fit.enter(scope, caller.method(), caller.bci(), frames.get(i + 1).method());
    }
    Frame called = physical.called();
    if (called != null && physical.callsJava()) {
      fit.call(scope, frames.get(frames.size() - 1), called.method(), bound);
    }
    return fit;
  }

  boolean isPossible() {
    return possible;
  }

  /** What speaks against it without ruling it out. */
  int doubts() {
    return doubts;
  }

  private void compare(MethodCopy shown, @Nullable MethodCopy said, boolean callsKnown) {
    for (Map.Entry<Integer, CallPoint> entry : shown.points.entrySet()) {
      int bci = entry.getKey();
      CallPoint point = pointOf(said, bci);
      if (entry.getValue().instruction == Outcome.DIRECT && !declines(point)) {
        doubts++;
      }
      for (CallTarget target : entry.getValue().targets) {
        compare(target.scope(), enter(said, shown.method, bci, target.callee), callsKnown);
      }
    }
    if (said != null && callsKnown) {
      said.points.forEach(
          (bci, point) -> doubts += declines(point) && !isCall(pointOf(shown, bci)) ? 1 : 0);
    }
  }

  /** The scope of a callee that was inlined, or null if it is not known by this path. */
  private @Nullable MethodCopy enter(
      @Nullable MethodCopy scope, Method caller, int bci, Method callee) {
    CallPoint point = pointOf(scope, bci);
    CallTarget target = point == null ? null : point.find(callee, true);
    if (target != null) {
      return target.scope();
    }
    doubts++;
    possible &= body.reasonFor(caller, bci, callee, true) != null;
    return null;
  }

  private void call(@Nullable MethodCopy scope, Frame caller, Method callee, boolean bound) {
    CallPoint point = pointOf(scope, caller.bci());
    NmethodCalls code = body.code();
    if (code != null && code.decoded()) {
      doubts += isCall(point) ? 0 : 1;
      possible &= isCall(point) || (point != null && point.find(callee, false) != null);
    } else if (point != null && point.find(callee, true) != null) {
      possible &= point.find(callee, false) != null;
    } else if (!declines(point)) {
      // C1 logs every call that it leaves, and C2 all but the virtual ones.
      possible &= body.tier == Tier.C2 && !bound;
    }
  }

  private static @Nullable CallPoint pointOf(@Nullable MethodCopy scope, int bci) {
    return scope == null ? null : scope.points.get(bci);
  }

  private static boolean isCall(@Nullable CallPoint point) {
    return point != null && point.instruction != null;
  }

  private static boolean declines(@Nullable CallPoint point) {
    return point != null && point.targets.stream().anyMatch(target -> !target.isInlined());
  }
}
