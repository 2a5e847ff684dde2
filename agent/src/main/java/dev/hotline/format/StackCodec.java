package dev.hotline.format;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Longs;
import dev.hotline.util.Numbering;
import java.util.List;

/** Writes and reads a {@link StackTree}: its strings, methods, frames and stacks, in that order. */
final class StackCodec {
  private static final List<FrameKind> KINDS = List.of(FrameKind.values());

  private StackCodec() {}

  static void encode(StackTree stacks, Encoder out) {
    List<Frame> frames = stacks.frames();
    Numbering<Method> methods = new Numbering<>();
    Encoder frameList = new Encoder().number(frames.size());
    for (int id = 0; id < frames.size(); id++) {
      encode(frames.get(id), methods, frameList);
    }
    Numbering<String> strings = new Numbering<>();
    Encoder methodList = new Encoder().number(methods.size());
    for (Method method : methods.values()) {
      encode(method, strings, methodList);
    }
    out.strings(strings.values()).append(methodList).append(frameList);
    out.number(stacks.size() - 1L);
    for (int stack = 1; stack < stacks.size(); stack++) {
      encode(stacks, stack, out);
    }
  }

  // These loops run too seldom to be compiled soon, and their bodies do not.
  private static void encode(StackTree stacks, int stack, Encoder out) {
    out.number(stack - 1L - stacks.caller(stack)).number(stacks.frameId(stack));
  }

  private static void encode(Frame frame, Numbering<Method> methods, Encoder out) {
    out.number(methods.id(frame.method())).number(frame.bci() + 1L);
    out.number(frame.line()).number(frame.kind().ordinal());
  }

  private static void encode(Method method, Numbering<String> strings, Encoder out) {
    out.number(strings.id(method.className())).number(strings.id(method.name()));
    out.number(strings.id(method.descriptor()));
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
