package dev.hotline.jfr;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.util.PairIds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the frames of one chunk's stack traces. Equal frames are one object. */
final class JfrFrames {
  /** A frame is its method, its line, its bytecode index and its type. */
  static final int NUMBERS = 4;

  // A class file has 16 bits for a line, and for a bytecode index.
  private static final int CLASS_FILE_LIMIT = 0xFFFF;
  // Far more than HotSpot inlines into one another.
  private static final int MOST_INLINED = 256;
  private static final Frame ELSEWHERE =
      new Frame(new Method("", "", ""), Frame.NO_BCI, Frame.NO_LINE, FrameKind.NATIVE);

  private final ConstantPools pools;
  private final boolean hasTiers;
  private final PairIds frameIds = new PairIds();
  private final @Nullable FrameKind[] kinds = new FrameKind[256];
  private final Frame[] top = new Frame[MOST_INLINED];
  private Frame[] frames = new Frame[256];

  /**
   * Begins with no frame known.
   *
   * @param hasTiers false for the stacks that async-profiler gets from JVMTI, in which it calls
   *     every frame compiled
   */
  JfrFrames(ConstantPools pools, boolean hasTiers) {
    this.pools = pools;
    this.hasTiers = hasTiers;
  }

  Frame read(Cursor in) {
    return frameOf(in.number(), in.whole(), in.whole(), in.whole());
  }

  /** Reads up to the first Java frame that is not inlined, and names no frame of other code. */
  Frame[] readTop(Cursor in, int depth) {
    int size = 0;
    for (int i = 0; i < depth && size < top.length; i++) {
      long method = in.number();
      int line = in.whole();
      int bci = in.whole();
      int type = in.whole();
      if (kindOf(type).isJava()) {
        top[size++] = frameOf(method, line, bci, type);
        if (top[size - 1].kind().isPhysical()) {
          break;
        }
      } else if (i == 0) {
        top[size++] = ELSEWHERE;
      }
    }
    return Arrays.copyOf(top, size);
  }

  private Frame frameOf(long method, int line, int bci, int type) {
    int known = frameIds.size();
    int id = frameIds.id(method, (long) line << 32 | (bci & 0xFFFFFFL) << 8 | (type & 0xFF));
    if (id == known) {
      if (id == frames.length) {
        frames = Arrays.copyOf(frames, 2 * id);
      }
      frames[id] = frameOf(pools.method(method), bci, line, kindOf(type));
    }
    return frames[id];
  }

  private static Frame frameOf(Method method, int bci, int line, FrameKind kind) {
    if (method.className().isEmpty()) {
      return new Frame(
          method, Frame.NO_BCI, Frame.NO_LINE, kind.isJava() ? FrameKind.NATIVE : kind);
    }
    return new Frame(
        method,
        bci < 0 || bci >= CLASS_FILE_LIMIT ? Frame.NO_BCI : bci,
        line < 0 || line > CLASS_FILE_LIMIT ? Frame.NO_LINE : line,
        kind);
  }

  private FrameKind kindOf(int type) {
    FrameKind kind = kinds[type & 0xFF];
    if (kind == null) {
      kind = kindOf(pools.constant("jdk.types.FrameType", type & 0xFF));
      kind = hasTiers || !kind.isJava() ? kind : FrameKind.JAVA;
      kinds[type & 0xFF] = kind;
    }
    return kind;
  }

  private static FrameKind kindOf(String frameType) {
    switch (frameType) {
      case "Interpreted":
        return FrameKind.INTERPRETED;
      case "JIT compiled":
        return FrameKind.C2;
      case "C1 compiled":
        return FrameKind.C1;
      case "Inlined":
        return FrameKind.INLINED;
      case "Native":
      case "C++":
        return FrameKind.NATIVE;
      case "Kernel":
        return FrameKind.KERNEL;
      default:
        return FrameKind.JAVA;
    }
  }
}
