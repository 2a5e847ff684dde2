package dev.hotline.jfr;

import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.Method;
import dev.hotline.format.PairIds;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns the stack traces of one chunk into frames. Equal frames are one object. */
final class JfrStacks {
  private static final Stack EMPTY = new Stack(new Frame[0], Sum.NONE, false);
  // A class file has 16 bits for a line, and for a bytecode index.
  private static final int CLASS_FILE_LIMIT = 0xFFFF;
  // The stacks of a large chunk would take several times its size, and most are asked for once.
  private static final int MAX_FRAMES_KEPT = 1 << 20;

  private final Pools pools;
  private final long stackType;
  private final boolean hasTiers;
  private final @Nullable Stack[] kept;
  private final PairIds frameIds = new PairIds();
  private Frame[] frames = new Frame[256];
  private int framesKept;

  /**
   * Begins with no stack known.
   *
   * @param hasTiers false for the stacks that async-profiler gets from JVMTI, in which it calls
   *     every frame compiled
   */
  JfrStacks(JfrChunk chunk, boolean hasTiers) {
    this.pools = chunk.pools();
    this.stackType = chunk.metadata().idOf("jdk.types.StackTrace");
    this.hasTiers = hasTiers;
    this.kept = new Stack[pools.size()];
  }

  Stack get(long id) {
    int entry = pools.entry(stackType, id);
    if (entry == PairIds.NONE) {
      return EMPTY;
    }
    Stack stack = kept[entry];
    if (stack == null) {
      if (framesKept > MAX_FRAMES_KEPT) {
        Arrays.fill(kept, null);
        framesKept = 0;
      }
      stack = read(pools.at(entry));
      kept[entry] = stack;
      framesKept += stack.frames.length;
    }
    return stack;
  }

  private Stack read(Cursor in) {
    boolean truncated = in.flag();
    int depth = in.count();
    if (depth > StackTree.MAX_DEPTH) {
      throw new IllegalArgumentException("a stack is too deep to be true");
    } else if (depth == 0) {
      return EMPTY;
    }
    int top = in.position();
    long address = addressIn(pools.method(in.number()));
    in.moveTo(top);
    if (address != Sum.NONE) {
      in.skipNumbers(4);
      depth--;
    }
    Frame[] stack = new Frame[depth];
    for (int i = 0; i < depth; i++) {
      stack[i] = readFrame(in);
    }
    return new Stack(stack, address, truncated);
  }

  /** async-profiler reports the sampled address as a top frame that is named after it. */
  private static long addressIn(Method method) {
    String name = method.name();
    if (name.length() < 3 || name.charAt(0) != '0' || name.charAt(1) != 'x') {
      return Sum.NONE;
    }
    long address = 0;
    for (int i = 2; i < name.length(); i++) {
      int digit = Character.digit(name.charAt(i), 16);
      if (digit < 0) {
        return Sum.NONE;
      }
      address = address << 4 | digit;
    }
    return address;
  }

  private Frame readFrame(Cursor in) {
    long method = in.number();
    int line = in.whole();
    int bci = in.whole();
    int type = in.whole();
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
    FrameKind kind = kindOf(pools.constant("jdk.types.FrameType", type));
    return hasTiers || !kind.isJava() ? kind : FrameKind.JAVA;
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

  /** Frames, innermost first, and the machine address or {@link Sum#NONE}. */
  static final class Stack {
    private final Frame[] frames;
    private final long address;
    private final boolean truncated;

    Stack(Frame[] frames, long address, boolean truncated) {
      this.frames = frames;
      this.address = address;
      this.truncated = truncated;
    }

    Frame[] frames() {
      return frames;
    }

    long address() {
      return address;
    }

    /** Whether the JDK says that it left outer frames out. async-profiler never says so. */
    boolean isTruncated() {
      return truncated;
    }
  }
}
