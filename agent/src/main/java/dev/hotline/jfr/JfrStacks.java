package dev.hotline.jfr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.Method;
import dev.hotline.format.Sum;
import java.util.HashMap;
import java.util.Map;
import one.jfr.ClassRef;
import one.jfr.Dictionary;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** Turns the stack traces of one chunk into frames, each once. */
final class JfrStacks {
  private static final Stack EMPTY = new Stack(new Frame[0], Sum.NONE);
  private static final Method UNKNOWN = new Method("", "unknown", "");
  private static final int ABSENT = 0xFFFF;

  // What async-profiler gives as the descriptor of whatever is no Java method.
  private static final String NOT_JAVA = "()L;";

  private final JfrReader reader;
  private final FrameKind[] kinds = new FrameKind[256];
  private final Dictionary<Stack> stacks = new Dictionary<>();
  private final Dictionary<MethodFrames> methods = new Dictionary<>();
  private final Dictionary<String> symbols = new Dictionary<>();
  private final Map<String, String> classNames = new HashMap<>();

  /**
   * Begins with no stack known.
   *
   * @param hasTiers false for the stacks that async-profiler gets from JVMTI, in which it calls
   *     every frame compiled
   */
  JfrStacks(JfrReader reader, boolean hasTiers) {
    this.reader = reader;
    Map<Integer, String> names = reader.enums.getOrDefault("jdk.types.FrameType", Map.of());
    for (int type = 0; type < kinds.length; type++) {
      FrameKind kind = kindOf(names.getOrDefault(type, ""));
      kinds[type] = hasTiers || !kind.isJava() ? kind : FrameKind.JAVA;
    }
  }

  Stack get(long id) {
    Stack stack = stacks.get(id);
    if (stack == null) {
      StackTrace trace = reader.stackTraces.get(id);
      stack = trace == null || trace.methods.length == 0 ? EMPTY : convert(trace);
      stacks.put(id, stack);
    }
    return stack;
  }

  private Stack convert(StackTrace trace) {
    long address = addressIn(trace.methods[0]);
    int first = address == Sum.NONE ? 0 : 1;
    Frame[] frames = new Frame[trace.methods.length - first];
    for (int i = first; i < trace.methods.length; i++) {
      frames[i - first] =
          framesOf(trace.methods[i]).at(trace.locations[i], kinds[trace.types[i] & 0xFF]);
    }
    return new Stack(frames, address);
  }

  /** async-profiler reports the sampled address as a top frame that is named after it. */
  private long addressIn(long methodId) {
    MethodRef method = reader.methods.get(methodId);
    byte[] name = method == null ? null : reader.symbols.get(method.name);
    if (name == null || name.length < 3 || name[0] != '0' || name[1] != 'x') {
      return Sum.NONE;
    }
    long address = 0;
    for (int i = 2; i < name.length; i++) {
      int digit = Character.digit(name[i], 16);
      if (digit < 0) {
        return Sum.NONE;
      }
      address = address << 4 | digit;
    }
    return address;
  }

  private MethodFrames framesOf(long methodId) {
    MethodFrames frames = methods.get(methodId);
    if (frames == null) {
      frames = new MethodFrames(methodOf(reader.methods.get(methodId)));
      methods.put(methodId, frames);
    }
    return frames;
  }

  private Method methodOf(@Nullable MethodRef method) {
    if (method == null) {
      return UNKNOWN;
    }
    ClassRef type = reader.classes.get(method.cls);
    String descriptor = symbol(method.sig);
    if (type == null || descriptor.equals(NOT_JAVA)) {
      return new Method("", symbol(method.name), "");
    }
    String className = classNames.computeIfAbsent(symbol(type.name), n -> n.replace('/', '.'));
    return new Method(className, symbol(method.name), descriptor);
  }

  private String symbol(long id) {
    String symbol = symbols.get(id);
    if (symbol == null) {
      byte[] bytes = reader.symbols.get(id);
      symbol = bytes == null ? "" : new String(bytes, UTF_8);
      symbols.put(id, symbol);
    }
    return symbol;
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

    Stack(Frame[] frames, long address) {
      this.frames = frames;
      this.address = address;
    }

    Frame[] frames() {
      return frames;
    }

    long address() {
      return address;
    }
  }

  private static final class MethodFrames {
    private final Method method;
    private final Dictionary<Frame> frames = new Dictionary<>(2);

    MethodFrames(Method method) {
      this.method = method;
    }

    /** A location has the line in its high half and the bytecode index in its low half. */
    Frame at(int location, FrameKind kind) {
      long key = Integer.toUnsignedLong(location) << 8 | kind.ordinal();
      Frame frame = frames.get(key);
      if (frame == null) {
        int line = location >>> 16;
        int bci = location & 0xFFFF;
        frame =
            method.className().isEmpty()
                ? new Frame(
                    method, Frame.NO_BCI, Frame.NO_LINE, kind.isJava() ? FrameKind.NATIVE : kind)
                : new Frame(
                    method,
                    bci == ABSENT ? Frame.NO_BCI : bci,
                    line == ABSENT ? Frame.NO_LINE : line,
                    kind);
        frames.put(key, frame);
      }
      return frame;
    }
  }
}
