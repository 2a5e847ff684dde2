package dev.hotline.annotator.attribution.tree;

import java.util.ArrayList;
import java.util.List;

/** Which sites can run just after which, into inlined calls and out of them. */
final class SiteEdges {
  private static final int MAX_SKIPPED = 4096;
  private static final BytecodeSite[] NONE = {};

  private SiteEdges() {}

  static BytecodeSite[] next(BytecodeSite site) {
    if (site.next == null) {
      List<BytecodeSite> found = new ArrayList<>(2);
      site.callees().forEach(callee -> found.add(callee.entry()));
      if (found.isEmpty() || site.isCalled()) {
        addAfter(site, found);
      }
      site.next = found.toArray(NONE);
    }
    return site.next;
  }

  static BytecodeSite[] previous(BytecodeSite site) {
    if (site.previous == null) {
      List<BytecodeSite> found = new ArrayList<>(2);
      Scope scope = site.scope();
      MethodFacts code = site.facts();
      BytecodeSite call = scope.caller();
      if (code != null) {
        addBefore(scope, code, site.position(), found);
      } else if (site != scope.entry()) {
        addEnds(scope.row().get(scope.row().indexOf(site) - 1), found);
      } else if (call != null) {
        found.add(call);
      }
      site.previous = found.toArray(NONE);
    }
    return site.previous;
  }

  /** What follows a site, and all that was inlined there. */
  private static void addAfter(BytecodeSite site, List<BytecodeSite> found) {
    Scope scope = site.scope();
    MethodFacts code = scope.facts();
    BytecodeSite call = scope.caller();
    boolean leaves =
        code == null
            ? site == scope.exits().get(0)
            : site != scope.entry() && code.plainAction(site.position()) == Action.RETURN;
    if (leaves) {
      if (call != null) {
        addAfter(call, found);
      }
    } else if (code == null) {
      found.add(scope.row().get(scope.row().indexOf(site) + 1));
    } else if (site == scope.entry()) {
      addNode(scope, code, 0, found);
    } else {
      for (int next : code.graph().successors(site.position())) {
        if (scope.liveness(code).leads(site.position(), next)) {
          addNode(scope, code, next, found);
        }
      }
    }
  }

  /** A bytecode that is no node has one successor, which lies further on. */
  private static void addNode(
      Scope scope, MethodFacts code, int position, List<BytecodeSite> found) {
    Liveness liveness = scope.liveness(code);
    int at = position;
    while (!liveness.isNode(at)) {
      at = code.graph().successors(at)[0];
    }
    if (liveness.certaintyOf(at) != Certainty.DEAD) {
      found.add(scope.at(at));
    }
  }

  private static void addBefore(
      Scope scope, MethodFacts code, int position, List<BytecodeSite> found) {
    Liveness liveness = scope.liveness(code);
    List<Integer> skipped = new ArrayList<>(List.of(position));
    for (int done = 0; done < Math.min(skipped.size(), MAX_SKIPPED); done++) {
      int at = skipped.get(done);
      if (at == 0) {
        found.add(scope.entry());
      }
      for (int before : code.graph().predecessors(at)) {
        if (liveness.leads(before, at) && liveness.isNode(before)) {
          addEnds(scope.at(before), found);
        } else if (liveness.leads(before, at)) {
          skipped.add(before);
        }
      }
    }
  }

  /** The sites that run last of a site and all that was inlined there. */
  private static void addEnds(BytecodeSite site, List<BytecodeSite> found) {
    for (Scope callee : site.callees()) {
      callee.exits().forEach(exit -> addEnds(exit, found));
    }
    if (site.callees().isEmpty() || site.isCalled()) {
      found.add(site);
    }
  }
}
