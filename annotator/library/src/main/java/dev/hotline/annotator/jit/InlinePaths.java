package dev.hotline.annotator.jit;

import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Recovers the inline paths of one compilation's decisions from their order. The JIT parses a
 * callee straight after it has decided on it, with two exceptions: it decides on both receivers of
 * a site before it parses either, and it leaves some callees until the end.
 */
final class InlinePaths {
  private final Map<Method, List<Copy>> copies = new HashMap<>();
  private Copy current;

  private record Copy(MethodCopy scope, @Nullable Copy parent, @Nullable CallPoint at, int depth) {}

  InlinePaths(MethodCopy top) {
    current = new Copy(top, null, null, 0);
    copies.put(top.method, new ArrayList<>(List.of(current)));
  }

  void add(Method caller, int bci, Method callee, boolean inlined, String reason) {
    Copy parent = copyOf(caller, bci, callee);
    if (parent == null || parent.depth() >= NmethodCalls.MAX_DEPTH) {
      return;
    }
    CallPoint point = parent.scope().at(bci);
    boolean repeated = point.find(callee, inlined) != null;
    CallTarget target = point.add(callee, inlined, reason);
    current = inlined ? new Copy(target.scope(), parent, point, parent.depth() + 1) : parent;
    if (inlined && !repeated) {
      copies.computeIfAbsent(callee, method -> new ArrayList<>()).add(current);
    }
  }

  private @Nullable Copy copyOf(Method caller, int bci, Method callee) {
    List<Copy> open = openCopies(caller);
    List<Copy> all = copies.getOrDefault(caller, List.of());
    Predicate<Copy> undecided = copy -> !hasDecided(copy.scope(), bci, callee);
    return open.stream()
        .filter(undecided)
        .findFirst()
        .or(() -> all.stream().filter(copy -> copy.scope().points.isEmpty()).findFirst())
        .or(() -> open.stream().findFirst())
        .or(() -> all.stream().filter(undecided).findFirst())
        .or(() -> all.stream().findFirst())
        .orElse(null);
  }

  /** The copies that may be being parsed, innermost first. */
  private List<Copy> openCopies(Method method) {
    List<Copy> open = new ArrayList<>();
    for (Copy copy = current; copy != null; copy = copy.parent()) {
      CallTarget sibling = copy.at() == null ? null : copy.at().find(method, true);
      if (copy.scope().method.equals(method)) {
        open.add(copy);
      } else if (sibling != null) {
        open.add(new Copy(sibling.scope(), copy.parent(), copy.at(), copy.depth()));
      }
    }
    return open;
  }

  private static boolean hasDecided(MethodCopy scope, int bci, Method callee) {
    CallPoint point = scope.points.get(bci);
    return point != null && (point.find(callee, true) != null || point.find(callee, false) != null);
  }
}
