package dev.hotline.jfr;

import dev.hotline.stack.Continuations;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Longs;
import dev.hotline.util.PairIds;

/**
 * Puts stack traces into a tree. JFR writes each trace out in full, so most of a large file is the
 * same outer frames over again. A run of them is known by its bytes, and decoded only once.
 */
final class FrameRuns {
  private static final int FRAMES = 8;

  private final JfrFrames frames;
  private final StackTree.Builder tree;
  // A run is its caller and the hash of its bytes. For each, where it lies and the stack it ends
  // in.
  private final PairIds ids = new PairIds();
  private final Longs places = new Longs();
  private final Frame[] run = new Frame[FRAMES];

  FrameRuns(JfrFrames frames, StackTree.Builder tree) {
    this.frames = frames;
    this.tree = tree;
  }

  /** The id of the stack whose frames begin at the cursor, innermost first, under a caller. */
  int read(int caller, Cursor in, int depth) {
    int innermost = in.position();
    in.skipNumbers((long) (depth % FRAMES) * JfrFrames.NUMBERS);
    long[] hashes = new long[depth / FRAMES];
    int[] starts = new int[hashes.length + 1];
    starts[0] = in.position();
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = in.hashNumbers(FRAMES * JfrFrames.NUMBERS);
      starts[i + 1] = in.position();
    }
    int stack = caller;
    for (int i = hashes.length - 1; i >= 0; i--) {
      stack = pushRun(stack, in, starts[i], starts[i + 1], hashes[i]);
    }
    return push(stack, in, innermost, depth % FRAMES);
  }

  private int pushRun(int caller, Cursor in, int start, int end, long hash) {
    int id = ids.find(caller, hash);
    if (id != PairIds.NONE && in.repeats(start, end, (int) (places.get(id) >>> 32))) {
      return (int) places.get(id);
    }
    int stack = push(caller, in, start, FRAMES);
    if (ids.id(caller, hash) == places.size()) {
      places.add((long) start << 32 | stack);
    }
    return stack;
  }

  private int push(int caller, Cursor in, int start, int count) {
    in.moveTo(start);
    for (int i = 0; i < count; i++) {
      run[i] = frames.read(in);
    }
    int stack = caller;
    for (int i = count - 1; i >= 0; i--) {
      boolean broken = stack == StackTree.EMPTY && breaksOff(run[i].method());
      stack = tree.push(stack, tree.frameId(broken ? Marks.BROKEN : run[i]));
    }
    return stack;
  }

  /** async-profiler ends a walk that fails with a frame that has its reason, or no name. */
  private static boolean breaksOff(Method outermost) {
    return Continuations.isBarrier(outermost)
        || (outermost.className().isEmpty()
            && (outermost.name().startsWith("break_") || outermost.name().startsWith("unknown")));
  }
}
