package dev.hotline.annotator.attribution.tree;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The methods that each call site was seen to call. C2 can inline a method without leaving any
 * record of it, but samples from before it did so show where a virtual call went.
 */
public final class ObservedCalls {
  // C2 inlines no more receivers than this at one site.
  static final int PER_SITE = 2;

  private final StackTree stacks;
  private @Nullable Map<Method, List<Call>> calls;

  record Call(int bci, int line, Method callee) {}

  public ObservedCalls(StackTree stacks) {
    this.stacks = stacks;
  }

  synchronized List<Call> from(Method caller) {
    if (calls == null) {
      calls = gather();
    }
    return calls.getOrDefault(caller, List.of());
  }

  private Map<Method, List<Call>> gather() {
    List<Frame> frames = stacks.frames();
    // One more than is inlined, to tell a site that has too many.
    Method[] callees = new Method[frames.size() * (PER_SITE + 1)];
    for (int stack = 1; stack < stacks.size(); stack++) {
      int caller = stacks.caller(stack);
      Frame callee = stacks.frame(stack);
      if (caller != StackTree.EMPTY && callee.kind().isJava()) {
        int slot = stacks.frameId(caller) * (PER_SITE + 1);
        for (int last = slot + PER_SITE;
            slot < last && callees[slot] != null && !callees[slot].equals(callee.method()); ) {
          slot++;
        }
        callees[slot] = callee.method();
      }
    }
    Map<Method, List<Call>> found = new HashMap<>();
    for (int slot = 0; slot < callees.length; slot++) {
      if (callees[slot] != null) {
        Frame caller = frames.get(slot / (PER_SITE + 1));
        found
            .computeIfAbsent(caller.method(), m -> new ArrayList<>())
            .add(new Call(caller.bci(), caller.line(), callees[slot]));
      }
    }
    return found;
  }
}
