package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.attribution.machine.Condition;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How sites lie in each other's loops and arms, across the calls that were inlined. */
public final class SiteNesting {
  private SiteNesting() {}

  /** The head of the innermost loop around a site or around a call that leads to it, or null. */
  public static @Nullable BytecodeSite loopOf(BytecodeSite site) {
    for (BytecodeSite at = site; at != null; at = at.scope().caller()) {
      MethodFacts code = at.facts();
      int head = code == null ? BytecodeFlow.NONE : code.graph().loop(at.position());
      if (head != BytecodeFlow.NONE) {
        return at.scope().at(head);
      }
    }
    return null;
  }

  /** Whether a site lies in the loop that has a head, directly or in a loop inside that. */
  public static boolean isInLoop(BytecodeSite site, BytecodeSite head) {
    MethodFacts code = head.facts();
    return code != null && code.graph().isInLoop(positionIn(head.scope(), site), head.position());
  }

  /**
   * Whether a site is in the arm that an {@code if} or a switch takes when a comparison comes out
   * so. Nothing, unless it is in one arm alone, and the outcome is plain to see.
   */
  public static Optional<Boolean> isInArm(
      BytecodeSite site, BytecodeSite test, Condition outcome, long compared) {
    MethodFacts code = test.facts();
    int position = positionIn(test.scope(), site);
    if (code == null || position == BytecodeSite.NO_POSITION) {
      return Optional.empty();
    }
    int arm = code.graph().wayTo(test.position(), position);
    int taken = arm == BytecodeFlow.NONE ? BytecodeFlow.NONE : test.successorOn(outcome, compared);
    return taken == BytecodeFlow.NONE || !code.graph().isOnlyFrom(arm, test.position())
        ? Optional.empty()
        : Optional.of(arm == taken);
  }

  /** That of a site, or of the call that leads to it from a scope. */
  private static int positionIn(Scope scope, BytecodeSite site) {
    BytecodeSite at = site;
    while (at != null && at.scope() != scope) {
      at = at.scope().caller();
    }
    return at == null ? BytecodeSite.NO_POSITION : at.position();
  }

  /** Whether every way to the second passes the first, or the call that leads to the first. */
  static boolean dominates(BytecodeSite first, BytecodeSite second) {
    BytecodeSite one = first;
    BytecodeSite other = second;
    while (one != null && other != null && one.scope() != other.scope()) {
      if (one.scope().depth() >= other.scope().depth()) {
        one = one.scope().caller();
      } else {
        other = other.scope().caller();
      }
    }
    if (one == null || other == null) {
      return false;
    }
    MethodFacts code = one.facts();
    return (code == null || other.position() == BytecodeSite.NO_POSITION)
        ? one.bci() < other.bci()
        : code.graph().wayTo(one.position(), other.position()) != BytecodeFlow.NONE;
  }
}
