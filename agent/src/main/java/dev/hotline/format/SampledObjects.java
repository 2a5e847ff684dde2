package dev.hotline.format;

import dev.hotline.stack.Allocated;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Marks;
import dev.hotline.util.OwnMap;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the batches of {@code allocations.h}, in their order. Reading one again does no harm. */
public final class SampledObjects {
  /** The slot of an object that the library does not follow. */
  public static final int NO_SLOT = -1;

  private static final int METHODS = 1 << 15;
  private static final int RECENT_STACKS = 1 << 10;
  private static final int MOST_CACHED = 1 << 15;

  private final int maxDepth;
  private final @Nullable DescribedMethod[] methods = new DescribedMethod[METHODS];
  private final Map<String, Frame> marks = new OwnMap<>();
  private final List<Frame> frames = new ArrayList<>();
  private PairIds frameIds = new PairIds();
  private final long[] recentHashes = new long[RECENT_STACKS];
  private final Frame[] @Nullable [] recentStacks = new Frame[RECENT_STACKS][];
  private long epoch = -1;

  /** One sampled object. */
  public static final class Item {
    public final long nanos;
    public final long size;

    /** The JVM's counts of collections when it was made. */
    public final long collections;

    public final int slot;
    public final String thread;

    /** Under the mark of its class. Equal ones are mostly one array. */
    public final Frame[] stack;

    public Item(long nanos, long size, long collections, int slot, String thread, Frame[] stack) {
      this.nanos = nanos;
      this.size = size;
      this.collections = collections;
      this.slot = slot;
      this.thread = thread;
      this.stack = stack;
    }
  }

  /** A stack that has more frames than {@code maxDepth} is marked as cut. */
  public SampledObjects(int maxDepth) {
    this.maxDepth = maxDepth;
  }

  public List<Item> read(byte[] batch) throws FormatException {
    Decoder in = new Decoder(batch);
    long itsEpoch = in.number();
    if (itsEpoch != epoch) {
      Arrays.fill(methods, null);
      forgetFrames();
      epoch = itsEpoch;
    }
    List<Item> items = new ArrayList<>();
    while (!in.isAtEnd()) {
      int method = in.index(METHODS + 1) - 1;
      if (method >= 0) {
        methods[method] = new DescribedMethod(in);
      } else {
        items.add(
            new Item(
                in.number(),
                in.number(),
                in.number(),
                in.index(Integer.MAX_VALUE) - 1,
                in.string(),
                readStack(in)));
      }
    }
    return items;
  }

  private void forgetFrames() {
    frameIds = new PairIds();
    frames.clear();
    marks.clear();
    Arrays.fill(recentStacks, null);
  }

  private Frame[] readStack(Decoder in) throws FormatException {
    if (frames.size() + marks.size() > MOST_CACHED) {
      forgetFrames();
    }
    Frame mark = marks.computeIfAbsent(in.string(), Allocated::markOf);
    long hash = in.number();
    int slot = PairIds.hash(hash, mark.hashCode()) & (RECENT_STACKS - 1);
    Frame[] recent = recentStacks[slot];
    if (recent != null && recentHashes[slot] == hash && recent[0].equals(mark)) {
      in.skipBytes();
      return recent;
    }
    int bytes = in.count();
    Frame[] stack = new Frame[1 + bytes / 2];
    stack[0] = mark;
    int size = 1;
    for (int end = in.position() + bytes; in.position() < end; size++) {
      stack[size] = frameAt(in.index(METHODS), in.index(Integer.MAX_VALUE) - 1);
    }
    if (size - 1 > maxDepth) {
      stack[size - 1] = Marks.CUT;
    }
    stack = Arrays.copyOf(stack, size);
    recentStacks[slot] = stack;
    recentHashes[slot] = hash;
    return stack;
  }

  private Frame frameAt(int number, int bci) throws FormatException {
    int id = frameIds.find(number, bci);
    if (id != PairIds.NONE) {
      return frames.get(id);
    }
    DescribedMethod method = methods[number];
    if (method == null) {
      throw new FormatException("a sampled method was not described");
    }
    Frame frame =
        method.frameAt(bci, method.bytecodeLength() == 0 ? FrameKind.NATIVE : FrameKind.JAVA);
    // In this order, a full heap leaves at most a frame that the next one replaces.
    if (frames.size() == frameIds.size()) {
      frames.add(frame);
    }
    frames.set(frameIds.id(number, bci), frame);
    return frame;
  }
}
