package dev.hotline.jfr;

import dev.hotline.format.CutStacks;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import dev.hotline.format.PairIds;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import org.jspecify.annotations.Nullable;

/** The stack traces of one chunk, each read when it is first asked for. */
final class JfrStacks {
  private final Pools pools;
  private final long stackType;
  private final StackTree.Builder tree;
  private final Runs runs;
  private final Stack empty = new Stack(StackTree.EMPTY, Sum.NONE);
  private final @Nullable Stack[] known;

  /** The stacks go into {@code tree}. */
  JfrStacks(JfrChunk chunk, JfrFrames frames, StackTree.Builder tree) {
    this.pools = chunk.pools();
    this.stackType = chunk.metadata().idOf("jdk.types.StackTrace");
    this.tree = tree;
    this.runs = new Runs(frames, tree);
    this.known = new Stack[pools.size()];
  }

  Stack get(long id) {
    int entry = pools.entry(stackType, id);
    if (entry == PairIds.NONE) {
      return empty;
    }
    Stack stack = known[entry];
    if (stack == null) {
      stack = read(pools.at(entry));
      known[entry] = stack;
    }
    return stack;
  }

  private Stack read(Cursor in) {
    boolean truncated = in.flag();
    int depth = in.count();
    if (depth + (truncated ? 1 : 0) > StackTree.MAX_DEPTH) {
      throw new IllegalArgumentException("a stack is too deep to be true");
    } else if (depth == 0) {
      return empty;
    }
    int top = in.position();
    long address = addressIn(pools.method(in.number()));
    in.moveTo(top);
    if (address != Sum.NONE) {
      in.skipNumbers(JfrFrames.NUMBERS);
      depth--;
    }
    int caller =
        truncated ? tree.push(StackTree.EMPTY, tree.frameId(CutStacks.MARK)) : StackTree.EMPTY;
    return new Stack(runs.read(caller, in, depth), address);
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

  /** A stack of the tree, and the machine address or {@link Sum#NONE}. */
  final class Stack {
    private final int id;
    private final long address;
    private Frame @Nullable [] frames;

    private Stack(int id, long address) {
      this.id = id;
      this.address = address;
    }

    int id() {
      return id;
    }

    /** Innermost first, and always the same array. */
    Frame[] frames() {
      if (frames == null) {
        frames = tree.framesOf(id, Integer.MAX_VALUE);
      }
      return frames;
    }

    long address() {
      return address;
    }
  }
}
