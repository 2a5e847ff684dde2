package dev.hotline.annotator.jit;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How well a compilation agrees with a piece of code, or with a frame of a sample. */
final class Fit {
  private final Body body;
  private boolean possible = true;
  private int doubts;

  private Fit(Body body) {
    this.body = body;
  }

  static Fit of(Body logged, Code code) {
    Fit fit = new Fit(logged);
    fit.compare(code.top(), logged.top, code.decoded());
    return fit;
  }

  /** With {@code bound}, the frame is known to be in a call that cannot be virtual. */
  static Fit of(Body body, Segment segment, boolean bound) {
    Fit fit = new Fit(body);
    List<Frame> frames = segment.frames();
    Scope scope = body.top;
    for (int i = 0; i + 1 < frames.size(); i++) {
      Frame caller = frames.get(i);
      scope = fit.enter(scope, caller.method(), caller.bci(), frames.get(i + 1).method());
    }
    Frame called = segment.called();
    if (called != null && segment.callsJava()) {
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

  private void compare(Scope shown, @Nullable Scope said, boolean callsKnown) {
    for (Map.Entry<Integer, Point> entry : shown.points.entrySet()) {
      int bci = entry.getKey();
      Point point = pointOf(said, bci);
      if (entry.getValue().instruction == Outcome.DIRECT && !declines(point)) {
        doubts++;
      }
      for (Target target : entry.getValue().targets) {
        compare(target.scope(), enter(said, shown.method, bci, target.callee), callsKnown);
      }
    }
    if (said != null && callsKnown) {
      said.points.forEach(
          (bci, point) -> doubts += declines(point) && !isCall(pointOf(shown, bci)) ? 1 : 0);
    }
  }

  /** The scope of a callee that was inlined, or null if it is not known by this path. */
  private @Nullable Scope enter(@Nullable Scope scope, Method caller, int bci, Method callee) {
    Point point = pointOf(scope, bci);
    Target target = point == null ? null : point.find(callee, true);
    if (target != null) {
      return target.scope();
    }
    doubts++;
    possible &= body.reasonFor(caller, bci, callee, true) != null;
    return null;
  }

  private void call(@Nullable Scope scope, Frame caller, Method callee, boolean bound) {
    Point point = pointOf(scope, caller.bci());
    Code code = body.code();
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

  private static @Nullable Point pointOf(@Nullable Scope scope, int bci) {
    return scope == null ? null : scope.points.get(bci);
  }

  private static boolean isCall(@Nullable Point point) {
    return point != null && point.instruction != null;
  }

  private static boolean declines(@Nullable Point point) {
    return point != null && point.targets.stream().anyMatch(target -> !target.isInlined());
  }
}
