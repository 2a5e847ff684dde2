package dev.hotline.format;

import java.util.ArrayList;
import java.util.List;

/** Writes and reads a {@link StackTree}: its strings, methods, frames and stacks, in that order. */
final class StackCodec {
  private static final List<FrameKind> KINDS = List.of(FrameKind.values());

  private StackCodec() {}

  static void encode(StackTree stacks, Encoder out) {
    Table<Method> methods = new Table<>();
    for (Frame frame : stacks.frames()) {
      methods.id(frame.method());
    }
    Table<String> strings = new Table<>();
    for (Method method : methods.values()) {
      strings.id(method.className());
      strings.id(method.name());
      strings.id(method.descriptor());
    }

    out.strings(strings.values());
    out.number(methods.values().size());
    for (Method method : methods.values()) {
      out.number(strings.id(method.className())).number(strings.id(method.name()));
      out.number(strings.id(method.descriptor()));
    }
    out.number(stacks.frames().size());
    for (Frame frame : stacks.frames()) {
      out.number(methods.id(frame.method())).number(frame.bci() + 1L);
      out.number(frame.line()).number(frame.kind().ordinal());
    }
    out.number(stacks.size() - 1L);
    for (int stack = 1; stack < stacks.size(); stack++) {
      out.number(stack - 1L - stacks.caller(stack)).number(stacks.frameId(stack));
    }
  }

  static StackTree decode(Decoder in) throws FormatException {
    List<String> strings = in.strings();
    List<Method> methods = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      methods.add(new Method(in.oneOf(strings), in.oneOf(strings), in.oneOf(strings)));
    }
    List<Frame> frames = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      frames.add(
          new Frame(
              in.oneOf(methods),
              in.index(Integer.MAX_VALUE) - 1,
              in.index(Integer.MAX_VALUE),
              in.oneOf(KINDS)));
    }
    int[] callers = new int[in.count() + 1];
    int[] frameIds = new int[callers.length];
    for (int stack = 1; stack < callers.length; stack++) {
      callers[stack] = stack - 1 - in.index(stack);
      frameIds[stack] = in.index(frames.size());
    }
    return new StackTree(frames, callers, frameIds);
  }
}
