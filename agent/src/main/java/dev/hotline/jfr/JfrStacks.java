package dev.hotline.jfr;

import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.util.PairIds;
import org.jspecify.annotations.Nullable;

/**
 * The stack traces of one chunk, each read when it is first asked for, and in the form asked for.
 */
final class JfrStacks {
  private final ConstantPools pools;
  private final long stackType;
  private final JfrFrames frames;
  private final StackTree.Builder tree;
  private final FrameRuns runs;
  private final Stack empty = new Stack(PairIds.NONE, Sum.NONE);
  private final @Nullable Stack[] known;

  /** A stack goes into {@code tree} when its id is asked for. */
  JfrStacks(JfrChunk chunk, JfrFrames frames, StackTree.Builder tree) {
    this.pools = chunk.pools();
    this.stackType = chunk.metadata().idOf("jdk.types.StackTrace");
    this.frames = frames;
    this.tree = tree;
    this.runs = new FrameRuns(frames, tree);
    this.known = new Stack[pools.size()];
  }

  Stack empty() {
    return empty;
  }

  Stack get(long id) {
    int entry = pools.entry(stackType, id);
    if (entry == PairIds.NONE) {
      return empty;
    }
    Stack stack = known[entry];
    if (stack == null) {
      stack = read(entry);
      known[entry] = stack;
    }
    return stack;
  }

  private Stack read(int entry) {
    Cursor in = pools.at(entry);
    int marks = in.flag() ? 1 : 0;
    int depth = in.count();
    if (depth + marks > StackTree.MAX_DEPTH) {
      throw new IllegalArgumentException("a stack is too deep to be true");
    }
    return depth == 0 ? empty : new Stack(entry, addressIn(pools.nameOfMethod(in.number())));
  }

  /** async-profiler reports the sampled address as a top frame that is named after it. */
  private static long addressIn(String name) {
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

  /** A trace's frames, and the machine address or {@link Sum#NONE}. */
  final class Stack {
    private final int entry;
    private final long address;
    private int id = PairIds.NONE;
    private Frame @Nullable [] array;
    private Frame @Nullable [] top;

    private Stack(int entry, long address) {
      this.entry = entry;
      this.address = address;
      if (entry == PairIds.NONE) {
        id = StackTree.EMPTY;
        array = new Frame[0];
        top = array;
      }
    }

    int id() {
      if (id == PairIds.NONE) {
        Cursor in = pools.at(entry);
        int caller =
            in.flag() ? tree.push(StackTree.EMPTY, tree.frameId(Marks.CUT)) : StackTree.EMPTY;
        id = runs.read(caller, in, enter(in));
      }
      return id;
    }

    /** Innermost first, and always the same array. */
    Frame[] frames() {
      if (array == null) {
        Cursor in = pools.at(entry);
        int marks = in.flag() ? 1 : 0;
        int depth = enter(in);
        Frame[] read = new Frame[depth + marks];
        for (int i = 0; i < read.length; i++) {
          read[i] = i < depth ? frames.read(in) : Marks.CUT;
        }
        array = read;
      }
      return array;
    }

    /** As {@link JfrSamples#skim} gives it. */
    Frame[] top() {
      if (top == null) {
        Cursor in = pools.at(entry);
        in.flag();
        top = frames.readTop(in, enter(in));
      }
      return top;
    }

    /** Moves from a trace's length to its first true frame, and returns how many there are. */
    private int enter(Cursor in) {
      int addresses = address == Sum.NONE ? 0 : 1;
      int depth = in.count() - addresses;
      in.skipNumbers((long) addresses * JfrFrames.NUMBERS);
      return depth;
    }

    long address() {
      return address;
    }
  }
}
