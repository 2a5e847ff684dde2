package dev.hotline.agent.counters;

import dev.hotline.agent.hot.HotFilter;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The methods that the hot filter has passed. Overloads go together, as not every engine parts
 * them.
 */
final class HotMethods {
  private final HotFilter filter;
  private final Set<String> methods = ConcurrentHashMap.newKeySet();
  private final Set<String> classes = ConcurrentHashMap.newKeySet();

  HotMethods(long intervalNanos) {
    this.filter = HotFilter.forInterval(intervalNanos);
  }

  /**
   * Credits the running method and those into which it is inlined. Returns the classes that gain
   * one.
   */
  Set<String> observe(Window window) {
    Set<String> changed = new HashSet<>();
    StackTree stacks = window.stacks();
    for (Sum sum : window.sums()) {
      int stack = ThreadRole.of(sum.thread()) == ThreadRole.PROGRAM ? sum.stack() : StackTree.EMPTY;
      for (; stack != StackTree.EMPTY; stack = stacks.caller(stack)) {
        Frame frame = stacks.frame(stack);
        if (frame.line() == Frame.NO_LINE) {
          continue;
        }
        String name = frame.method().qualifiedName();
        if (!frame.method().name().equals("<clinit>")
            && filter.passes(
                Integer.toUnsignedLong(name.hashCode()), sum.count(), sum.slice() * Sum.SLICE_NANOS)
            && methods.add(name)) {
          classes.add(frame.method().className());
          changed.add(frame.method().className());
        }
        if (frame.kind() != FrameKind.INLINED) {
          break;
        }
      }
    }
    return changed;
  }

  boolean hasClass(String className) {
    return classes.contains(className);
  }

  boolean has(Method method) {
    return methods.contains(method.qualifiedName());
  }
}
