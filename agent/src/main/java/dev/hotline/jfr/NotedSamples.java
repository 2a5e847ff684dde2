package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Continuations;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;

/** Puts the samples of one chunk into a window, as its {@link TickerNotes} say. */
final class NotedSamples {
  // The addresses of a sample that has the callers which a virtual thread keeps in the heap.
  private static final long ALL_CALLERS = 0x10;
  private static final long SOME_CALLERS = 0x20;

  private final TickerNotes notes;
  private final JfrStacks stacks;
  private final WindowBuilder window;
  private final StackTree.Builder tree;

  NotedSamples(TickerNotes notes, JfrStacks stacks, WindowBuilder window) {
    this.notes = notes;
    this.stacks = stacks;
    this.window = window;
    this.tree = window.stacks();
  }

  /** Such a sample stands for no time. */
  static boolean isOfCallers(JfrStacks.Stack stack) {
    return stack.address() == ALL_CALLERS || stack.address() == SOME_CALLERS;
  }

  void accept(long ticks, long nanos, long threadId, String thread, JfrStacks.Stack stack) {
    notes.load().add(nanos);
    TickerNotes.Span span = notes.spanOf(threadId, ticks);
    String name = span == null || span.thread.isEmpty() ? thread : span.thread;
    // The JVM's own threads have no lines to get wrong.
    if (notes.isInStep(threadId) && ThreadRole.of(thread) == ThreadRole.PROGRAM) {
      window.acceptUnplaced(nanos, name, Marks.IN_STEP, 1);
      return;
    }
    int id = span == null ? stack.id() : withCallers(stack, stacks.get(span.firstStack));
    if (span != null && span.inKernel) {
      if (notes.wasWokenForWall(threadId, ticks)) {
        id = tree.push(id, tree.frameId(Marks.WOKEN));
      }
      id = tree.push(id, tree.frameId(Marks.KERNEL));
    }
    window.accept(nanos, Event.CPU, name, id, 1, stack.address());
  }

  private int withCallers(JfrStacks.Stack stack, JfrStacks.Stack callers) {
    return isOfCallers(callers) ? join(stack, callers) : stack.id();
  }

  /** The callers have a nameless frame at each end, and on arm64 one of the library's within. */
  private int join(JfrStacks.Stack stack, JfrStacks.Stack callers) {
    Frame[] inner = stack.frames();
    Frame[] outer = callers.frames();
    if (inner.length == 0
        || outer.length < 2
        || !Continuations.isBarrier(inner[inner.length - 1].method())) {
      return stack.id();
    }
    boolean whole =
        callers.address() == ALL_CALLERS
            && outer[outer.length - 1].method().name().equals("unknown");
    int id = whole ? StackTree.EMPTY : tree.push(StackTree.EMPTY, tree.frameId(Marks.BROKEN));
    int first = outer[1].kind().isJava() ? 1 : 2;
    for (int i = outer.length - 2; i >= first; i--) {
      id = tree.push(id, tree.frameId(outer[i]));
    }
    for (int i = inner.length - 2; i >= 0; i--) {
      id = tree.push(id, tree.frameId(inner[i]));
    }
    return id;
  }
}
