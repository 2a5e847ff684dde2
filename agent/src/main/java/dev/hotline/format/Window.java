package dev.hotline.format;

import java.util.ArrayList;
import java.util.List;

/** A few seconds of summed samples, with the stacks and names that they refer to. */
public final class Window extends Block {
  private static final List<FrameKind> KINDS = List.of(FrameKind.values());
  private static final List<Event> EVENTS = List.of(Event.values());

  // Far above real use, and low enough that summing a whole file cannot overflow.
  private static final long MAX_COUNT = 1L << 31;
  private static final long MAX_WEIGHT = 1L << 50;

  private final StackTree stacks;
  private final List<Sum> sums;

  Window(StackTree stacks, List<Sum> sums) {
    this.stacks = stacks;
    this.sums = List.copyOf(sums);
  }

  public StackTree stacks() {
    return stacks;
  }

  public List<Sum> sums() {
    return sums;
  }

  @Override
  BlockType type() {
    return BlockType.WINDOW;
  }

  @Override
  void encode(Encoder out) {
    Table<String> strings = new Table<>();
    Table<Method> methods = new Table<>();
    for (Frame frame : stacks.frames()) {
      methods.id(frame.method());
      strings.id(frame.method().className());
      strings.id(frame.method().name());
      strings.id(frame.method().descriptor());
    }
    for (Sum sum : sums) {
      strings.id(sum.thread());
    }

    out.number(strings.values().size());
    for (String string : strings.values()) {
      out.string(string);
    }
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
    out.number(sums.size());
    for (Sum sum : sums) {
      out.number(sum.slice()).number(sum.event().ordinal()).number(strings.id(sum.thread()));
      out.number(sum.stack()).number(sum.address()).number(sum.code());
      out.number(sum.count()).number(sum.weight());
    }
  }

  static Window decode(Decoder in) throws FormatException {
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
    List<Sum> sums = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      Sum.Key key =
          new Sum.Key(
              in.index(Integer.MAX_VALUE),
              in.oneOf(EVENTS),
              in.oneOf(strings),
              in.index(callers.length),
              in.number(),
              in.number());
      sums.add(new Sum(key, in.below(MAX_COUNT), in.below(MAX_WEIGHT)));
    }
    return new Window(new StackTree(frames, callers, frameIds), sums);
  }
}
