package dev.hotline.format;

import dev.hotline.stack.StackTree;
import dev.hotline.util.Numbering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A few seconds of summed samples, with the stacks and names that they refer to. */
public final class Window extends Block {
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

  /** The sums from a slice on, with that slice as their first. A live object is of all of them. */
  public Window since(int slice) {
    List<Sum> later = new ArrayList<>();
    for (Sum sum : sums) {
      if (sum.slice() >= slice || sum.event() == Event.LIVE) {
        later.add(sum.earlierBy(Math.min(slice, sum.slice())));
      }
    }
    return new Window(stacks, later);
  }

  /** Some of its sums. */
  public Window only(Predicate<Sum> wanted) {
    List<Sum> kept = new ArrayList<>(sums);
    kept.removeIf(wanted.negate());
    return new Window(stacks, kept);
  }

  /** The sums of one event. */
  public Window of(Event event) {
    List<Sum> its = new ArrayList<>(sums.size());
    for (Sum sum : sums) {
      if (sum.event() == event) {
        its.add(sum);
      }
    }
    return its.size() == sums.size() ? this : new Window(stacks, its);
  }

  /** The number of samples. */
  public long samples() {
    long samples = 0;
    for (Sum sum : sums) {
      samples += sum.count();
    }
    return samples;
  }

  @Override
  BlockType type() {
    return BlockType.WINDOW;
  }

  @Override
  void encode(Encoder out) {
    Numbering<String> threads = new Numbering<>();
    Encoder sumList = new Encoder().number(sums.size());
    for (Sum sum : sums) {
      encode(sum, threads, sumList);
    }
    StackCodec.encode(stacks, out);
    out.strings(threads.values()).append(sumList);
  }

  private static void encode(Sum sum, Numbering<String> threads, Encoder out) {
    out.number(sum.slice()).number(sum.event().ordinal()).number(threads.id(sum.thread()));
    out.number(sum.stack()).number(sum.address()).number(sum.code());
    out.number(sum.count()).number(sum.weight());
  }

  static Window decode(Decoder in) throws FormatException {
    StackTree stacks = StackCodec.decode(in);
    List<String> threads = in.strings();
    List<Sum> sums = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      Sum sum =
          new Sum(
              in.index(Integer.MAX_VALUE),
              in.oneOf(Event.ALL),
              in.oneOf(threads),
              in.index(stacks.size()),
              in.number(),
              in.number());
      sums.add(sum.add(in.below(MAX_COUNT), in.below(MAX_WEIGHT)));
    }
    return new Window(stacks, sums);
  }
}
