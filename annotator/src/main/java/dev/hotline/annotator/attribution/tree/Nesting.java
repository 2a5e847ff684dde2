package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.attribution.machine.Condition;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How sites lie in each other's loops and arms, across the calls that were inlined. */
public final class Nesting {
  private Nesting() {}

  /** The head of the innermost loop around a site or around a call that leads to it, or null. */
  public static @Nullable Site loopOf(Site site) {
    for (Site at = site; at != null; at = at.scope().caller()) {
      Outline code = at.outline();
      int head = code == null ? Graph.NONE : code.graph().loop(at.position());
      if (head != Graph.NONE) {
        return at.scope().at(head);
      }
    }
    return null;
  }

  /** Whether a site lies in the loop that has a head, directly or in a loop inside that. */
  public static boolean isInLoop(Site site, Site head) {
    Outline code = head.outline();
    return code != null && code.graph().isInLoop(positionIn(head.scope(), site), head.position());
  }

  /**
   * Whether a site is in the arm that an {@code if} or a switch takes when a comparison comes out
   * so. Nothing, unless it is in one arm alone, and the outcome is plain to see.
   */
  public static Optional<Boolean> isInArm(Site site, Site test, Condition outcome, long compared) {
    Outline code = test.outline();
    int position = positionIn(test.scope(), site);
    if (code == null || position == Site.NO_POSITION) {
      return Optional.empty();
    }
    int arm = code.graph().wayTo(test.position(), position);
    int taken = arm == Graph.NONE ? Graph.NONE : test.successorOn(outcome, compared);
    return taken == Graph.NONE || !code.graph().isOnlyFrom(arm, test.position())
        ? Optional.empty()
        : Optional.of(arm == taken);
  }

  /** That of a site, or of the call that leads to it from a scope. */
  private static int positionIn(Scope scope, Site site) {
    Site at = site;
    while (at != null && at.scope() != scope) {
      at = at.scope().caller();
    }
    return at == null ? Site.NO_POSITION : at.position();
  }

  /** Whether every way to the second passes the first, or the call that leads to the first. */
  static boolean dominates(Site first, Site second) {
    Site one = first;
    Site other = second;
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
    Outline code = one.outline();
    return (code == null || other.position() == Site.NO_POSITION)
        ? one.bci() < other.bci()
        : code.graph().wayTo(one.position(), other.position()) != Graph.NONE;
  }
}
