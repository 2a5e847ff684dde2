package dev.hotline.annotator.tally;

import static java.util.Comparator.comparing;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A profile as the tree of a flame graph: a box for each method in each calling context. Samples on
 * no listed line are under a root such as {@code [GC]}, so the roots add up to the whole profile.
 */
public final class FlameTally {
  private static final int GLUE = -1;

  private final Sites sites;
  private final StackTree stacks;
  private final StackTree.Builder builder = new StackTree.Builder();
  private final List<Routine> routines = new ArrayList<>();
  private final Map<Routine, Integer> routineIds = new HashMap<>();
  private final int[] routineOfFrame;
  private final List<Box> boxes = new ArrayList<>();
  private final long cutoff;

  /**
   * One box. Its callees follow it, by name, one level deeper.
   *
   * @param line that with the most of its weight, or 0
   */
  public record Box(int depth, Routine routine, long weight, int line) {}

  private record LineIn(int box, int line) {}

  /** Leaves out the lightest boxes, so that there are {@code mostBoxes} at most. */
  public FlameTally(Charges charges, int mostBoxes) {
    this.sites = charges.sites();
    this.stacks = sites.stacks();
    this.routineOfFrame = new int[stacks.frames().size()];
    for (int id = 0; id < routineOfFrame.length; id++) {
      Frame frame = stacks.frames().get(id);
      Site site = sites.of(id);
      routineOfFrame[id] = Routine.isGlue(frame, site) ? GLUE : idOf(Routine.of(frame, site));
    }

    long[] listed = new long[stacks.size()];
    Map<Integer, Long> unlisted = new HashMap<>();
    for (Sample sample : charges.profile().samples()) {
      String row = charges.otherRow(sample);
      int stack = charges.shownStack(sample);
      if (row == null) {
        listed[stack] += sample.weight();
      } else {
        boolean closed = row.equals(Charges.FILTERED_OUT) || charges.isAgent(sample);
        unlisted.merge(under(row, closed ? StackTree.EMPTY : stack), sample.weight(), Long::sum);
      }
    }
    int[] boxOfStack = new int[stacks.size()];
    for (int stack = 1; stack < boxOfStack.length; stack++) {
      boxOfStack[stack] = push(boxOfStack[stacks.caller(stack)], stacks.frameId(stack));
    }
    StackTree tree = builder.build();
    long[] weights = new long[tree.size()];
    unlisted.forEach((box, weight) -> weights[box] = weight);
    for (int stack = 1; stack < listed.length; stack++) {
      weights[boxOfStack[stack]] += listed[stack];
    }
    addToCallers(weights, tree);
    addToCallers(listed, stacks);
    this.cutoff = cutoffOf(weights, mostBoxes);
    list(tree, weights, hottestLines(boxOfStack, listed, weights));
  }

  /** A routine's frame in the tree has the routine's id for its bytecode index and its own id. */
  private int idOf(Routine routine) {
    return routineIds.computeIfAbsent(
        routine,
        added -> {
          routines.add(added);
          return builder.frameId(
              new Frame(added.method(), routines.size() - 1, Frame.NO_LINE, FrameKind.JAVA));
        });
  }

  private int push(int box, int frameId) {
    return routineOfFrame[frameId] == GLUE ? box : builder.push(box, routineOfFrame[frameId]);
  }

  private int under(String row, int stack) {
    Deque<Integer> frames = new ArrayDeque<>();
    for (int at = stack; at != StackTree.EMPTY; at = stacks.caller(at)) {
      frames.push(stacks.frameId(at));
    }
    Routine root = new Routine(new Method("", "[" + row + "]", ""), null);
    int box = builder.push(StackTree.EMPTY, idOf(root));
    for (int frame : frames) {
      box = push(box, frame);
    }
    return box;
  }

  private static void addToCallers(long[] weights, StackTree tree) {
    for (int node = weights.length - 1; node > StackTree.EMPTY; node--) {
      weights[tree.caller(node)] += weights[node];
    }
  }

  /** No callee is heavier than its caller, so what is above any weight is still a tree. */
  private static long cutoffOf(long[] weights, int mostBoxes) {
    long[] sorted = Arrays.stream(weights).skip(1).filter(weight -> weight > 0).sorted().toArray();
    return sorted.length <= mostBoxes ? 0 : sorted[sorted.length - mostBoxes - 1];
  }

  private Map<Integer, Integer> hottestLines(int[] boxOfStack, long[] below, long[] weights) {
    Map<LineIn, Long> sums = new HashMap<>();
    for (int stack = 1; stack < below.length; stack++) {
      Site site = sites.of(stacks.frameId(stack));
      if (site != null && below[stack] > 0 && weights[boxOfStack[stack]] > cutoff) {
        sums.merge(new LineIn(boxOfStack[stack], site.line()), below[stack], Long::sum);
      }
    }
    Map<Integer, Integer> lines = new HashMap<>();
    sums.entrySet().stream()
        .sorted(
            Map.Entry.<LineIn, Long>comparingByValue()
                .reversed()
                .thenComparingInt(sum -> sum.getKey().line()))
        .forEach(sum -> lines.putIfAbsent(sum.getKey().box(), sum.getKey().line()));
    return lines;
  }

  private void list(StackTree tree, long[] weights, Map<Integer, Integer> lines) {
    Map<Integer, List<Integer>> callees = new HashMap<>();
    int[] depths = new int[tree.size()];
    for (int box = 1; box < depths.length; box++) {
      depths[box] = depths[tree.caller(box)] + 1;
      if (weights[box] > cutoff) {
        callees.computeIfAbsent(tree.caller(box), caller -> new ArrayList<>()).add(box);
      }
    }
    Deque<Integer> waiting = new ArrayDeque<>(List.of(StackTree.EMPTY));
    while (!waiting.isEmpty()) {
      int box = waiting.pop();
      if (box != StackTree.EMPTY) {
        int line = lines.getOrDefault(box, Frame.NO_LINE);
        boxes.add(new Box(depths[box] - 1, routines.get(tree.frameId(box)), weights[box], line));
      }
      callees.getOrDefault(box, List.of()).stream()
          .sorted(comparing((Integer callee) -> tree.frame(callee).method().toString()).reversed())
          .forEach(waiting::push);
    }
  }

  /** Depth first. */
  public List<Box> boxes() {
    return List.copyOf(boxes);
  }

  /** The boxes of this weight or less are left out. It is 0 if none is. */
  public long cutoff() {
    return cutoff;
  }
}
