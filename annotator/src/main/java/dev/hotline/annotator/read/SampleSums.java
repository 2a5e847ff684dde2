package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import dev.hotline.format.PairIds;
import dev.hotline.format.StackTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sums equal samples from many trees of stacks, in one tree. */
final class SampleSums {
  private final StackTree.Builder stacks = new StackTree.Builder();
  private final Map<Method, Integer> methodIds = new HashMap<>();
  private final List<Method> methods = new ArrayList<>();
  // The tree's frames again, by the same ids. Comparing them as objects would miss the cache.
  private final PairIds frames = new PairIds();
  private final Samples.Builder samples = new Samples.Builder();

  /**
   * Copies stacks of another tree into this one.
   *
   * @param wanted for each stack of that tree, whether it is needed; its callers get marked too
   * @return the id here of each stack that was needed
   */
  int[] graft(StackTree other, boolean[] wanted) {
    for (int stack = wanted.length - 1; stack > StackTree.EMPTY; stack--) {
      wanted[other.caller(stack)] |= wanted[stack];
    }
    Map<Method, Integer> ownIds = new HashMap<>(other.frames().size());
    int[] frameIds = new int[other.frames().size()];
    Arrays.fill(frameIds, -1);
    int[] stackIds = new int[wanted.length];
    for (int stack = 1; stack < wanted.length; stack++) {
      if (wanted[stack]) {
        int frame = other.frameId(stack);
        if (frameIds[frame] < 0) {
          frameIds[frame] = frameId(other.frame(stack), ownIds);
        }
        stackIds[stack] = stacks.push(stackIds[other.caller(stack)], frameIds[frame]);
      }
    }
    return stackIds;
  }

  /** The other tree has one object for each method, which {@code ownIds} finds by identity. */
  private int frameId(Frame frame, Map<Method, Integer> ownIds) {
    int method = ownIds.computeIfAbsent(frame.method(), this::methodId);
    int known = frames.size();
    int id =
        frames.id(
            (long) method << 32 | frame.kind().ordinal(), (long) frame.bci() << 32 | frame.line());
    return id < known
        ? id
        : stacks.frameId(new Frame(methods.get(method), frame.bci(), frame.line(), frame.kind()));
  }

  private Integer methodId(Method method) {
    Integer id = methodIds.get(method);
    if (id == null) {
      id = methods.size();
      methodIds.put(method, id);
      methods.add(method);
    }
    return id;
  }

  /** Adds samples whose stack is one that {@link #graft} gave. */
  void add(Sample sample) {
    samples.add(sample);
  }

  StackTree stacks() {
    return stacks.build();
  }

  Samples samples() {
    return samples.build();
  }
}
