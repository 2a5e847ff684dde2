package dev.hotline.format;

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
    SharedFrames shared = in.sharedFrames();
    int[] names = new int[in.count()];
    for (int i = 0; i < names.length; i++) {
      names[i] = in.nameId();
    }
    int[] methods = new int[in.count()];
    for (int i = 0; i < methods.length; i++) {
      methods[i] = shared.method(in.oneOf(names), in.oneOf(names), in.oneOf(names));
    }
    Frame[] frames = new Frame[in.count()];
    for (int i = 0; i < frames.length; i++) {
      frames[i] =
          shared.frame(
              in.oneOf(methods),
              in.index(Integer.MAX_VALUE) - 1,
              in.index(Integer.MAX_VALUE),
              in.oneOf(KINDS));
    }
    int size = in.count() + 1;
    Longs nodes = new Longs();
    nodes.add(StackTree.node(StackTree.EMPTY, 0));
    for (int stack = 1; stack < size; stack++) {
      nodes.add(StackTree.node(stack - 1 - in.index(stack), in.index(frames.length)));
    }
    StackTree stacks = new StackTree(frames, nodes);
    if (size > StackTree.MAX_DEPTH) {
      checkDepth(stacks);
    }
    return stacks;
  }

  private static void checkDepth(StackTree stacks) throws FormatException {
    int[] depths = new int[stacks.size()];
    for (int stack = 1; stack < depths.length; stack++) {
      depths[stack] = depths[stacks.caller(stack)] + 1;
      if (depths[stack] > StackTree.MAX_DEPTH) {
        throw new FormatException("a stack is too deep to be true");
      }
    }
  }
}
