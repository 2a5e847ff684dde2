package dev.hotline.annotator.render.export;

import dev.hotline.annotator.tally.StackTally;
import dev.hotline.stack.Frame;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A row for each stack: its frames from the root, joined by semicolons, and then its weight. */
public final class CollapsedExport {
  private CollapsedExport() {}

  public static void write(StackTally tally, Appendable out) throws IOException {
    StackTree stacks = tally.stacks();
    List<String> names = stacks.frames().stream().map(CollapsedExport::nameOf).toList();
    for (int stack = 1; stack < stacks.size(); stack++) {
      if (tally.weight(stack) > 0) {
        List<String> row = framesFromRoot(stacks, stack).stream().map(names::get).toList();
        out.append(String.join(";", row)).append(" " + tally.weight(stack) + "\n");
      }
    }
  }

  static Deque<Integer> framesFromRoot(StackTree stacks, int stack) {
    Deque<Integer> ids = new ArrayDeque<>();
    for (int s = stack; s != StackTree.EMPTY; s = stacks.caller(s)) {
      ids.addFirst(stacks.frameId(s));
    }
    return ids;
  }

  static String nameOf(Frame frame) {
    String name = Printable.of(frame.method().qualifiedName()).replace(';', '_');
    return frame.line() == Frame.NO_LINE ? name : name + ":" + frame.line();
  }
}
