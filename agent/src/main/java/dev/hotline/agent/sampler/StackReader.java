package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.CopiedCode;
import dev.hotline.format.FormatException;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Marks;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the stack of another thread, mounted or not. {@link Thread#getStackTrace} would make
 * garbage for each frame, and lacks the bytecode index that tells two nested {@code synchronized}
 * apart.
 */
final class StackReader {
  private static final int MAX_DEPTH = 2048;
  private static final int MAX_CACHED_FRAMES = 20_000;

  private final long[] pairs = new long[2 * MAX_DEPTH];
  private final List<Frame> frames = new ArrayList<>();
  private PairIds frameIds = new PairIds();

  /** Innermost frame first. It is empty for a thread that has not begun, or has ended. */
  Frame[] read(Thread thread) throws FormatException {
    // A full heap may have left the two out of step.
    if (frames.size() > MAX_CACHED_FRAMES || frames.size() != frameIds.size()) {
      forgetLines();
    }
    Frame[] stack = new Frame[Jvmti.readStack(thread, pairs)];
    for (int i = 0; i < stack.length; i++) {
      int id = frameIds.id(pairs[2 * i], pairs[2 * i + 1]);
      if (id == frames.size()) {
        frames.add(describe(pairs[2 * i], (int) pairs[2 * i + 1]));
      }
      stack[i] = frames.get(id);
    }
    if (stack.length == MAX_DEPTH) {
      stack[MAX_DEPTH - 1] = Marks.CUT;
    }
    return stack;
  }

  private static Frame describe(long method, int bci) throws FormatException {
    byte[] description = Jvmti.describeMethod(method);
    if (description == null) {
      return Marks.BROKEN;
    }
    Frame frame = CopiedCode.frameOf(description, bci);
    return bci < 0
        ? new Frame(frame.method(), Frame.NO_BCI, Frame.NO_LINE, FrameKind.NATIVE)
        : frame;
  }

  void forgetLines() {
    frames.clear();
    frameIds = new PairIds();
  }
}
