package dev.hotline.stack;

import dev.hotline.util.Longs;
import dev.hotline.util.Numbering;
import dev.hotline.util.PairIds;
import java.util.List;

/**
 * Distinct stacks, with common callers shared. A stack's id is the node of its innermost frame, and
 * is always greater than its caller's.
 */
public final class StackTree {
  /** The stack with no frames, which is the caller of every outermost frame. */
  public static final int EMPTY = 0;

  /** A deeper stack is damage. The engines record far fewer frames. */
  public static final int MAX_DEPTH = 100_000;

  private final Frame[] frames;
  private final List<Frame> frameList;
  // Each has its caller in the high half and its frame in the low, so one cache miss gets both.
  private final Longs nodes;
  private final int size;

  public StackTree(Frame[] frames, Longs nodes) {
    this.frames = frames;
    this.frameList = List.of(frames);
    this.nodes = nodes;
    this.size = nodes.size();
  }

  public static long node(int caller, int frameId) {
    return (long) caller << 32 | frameId;
  }

  /** The number of stacks, {@link #EMPTY} included. */
  public int size() {
    return size;
  }

  /** The distinct frames, by frame id. */
  public List<Frame> frames() {
    return frameList;
  }

  public int caller(int stack) {
    return (int) (nodes.get(stack) >>> 32);
  }

  public int frameId(int stack) {
    return (int) nodes.get(stack);
  }

  /** The innermost frame of a stack that is not {@link #EMPTY}. */
  public Frame frame(int stack) {
    return frames[frameId(stack)];
  }

  /** The innermost Java frame that is not inlined, or {@link #EMPTY}. Its code was running. */
  public int physical(int stack) {
    int node = stack;
    while (node != EMPTY && !frame(node).kind().isPhysical()) {
      node = caller(node);
    }
    return node;
  }

  /** Gives equal frames one id, and equal stacks one id. */
  public static final class Builder {
    private final Numbering<Frame> frames = new Numbering<>();
    private final int firstIndexed;
    private final Longs nodes;
    // Open addressing over node ids. Most nodes come right after their caller, and are left out.
    private int[] branches = new int[64];
    private int branchCount;

    public Builder() {
      this.nodes = new Longs();
      this.firstIndexed = 1;
      nodes.add(node(EMPTY, 0));
    }

    /** Adds to a tree, whose ids stay valid. A new stack may repeat one of that tree's. */
    public Builder(StackTree base) {
      for (Frame frame : base.frames) {
        frames.append(frame);
      }
      this.nodes = base.nodes.fork(base.size);
      this.firstIndexed = base.size;
    }

    public int frameId(Frame frame) {
      return frames.id(frame);
    }

    /** The id of a stack given innermost frame first. */
    public int add(Frame[] stack) {
      int node = EMPTY;
      for (int i = stack.length - 1; i >= 0; i--) {
        node = push(node, frames.id(stack[i]));
      }
      return node;
    }

    /** The id of the stack in which {@code caller} has called a frame. */
    public int push(int caller, int frameId) {
      long node = node(caller, frameId);
      int next = caller + 1;
      if (next == nodes.size()) {
        nodes.add(node);
      }
      return nodes.get(next) == node ? next : branch(node);
    }

    private int branch(long node) {
      int mask = branches.length - 1;
      int slot = PairIds.hash(0, node) & mask;
      for (; branches[slot] != EMPTY; slot = (slot + 1) & mask) {
        if (nodes.get(branches[slot]) == node) {
          return branches[slot];
        }
      }
      branches[slot] = nodes.size();
      nodes.add(node);
      if (++branchCount > branches.length / 2) {
        rehash();
      }
      return nodes.size() - 1;
    }

    private void rehash() {
      branches = new int[2 * branches.length];
      int mask = branches.length - 1;
      for (int id = firstIndexed; id < nodes.size(); id++) {
        long node = nodes.get(id);
        if ((node >>> 32) + 1 != id) {
          int slot = PairIds.hash(0, node) & mask;
          while (branches[slot] != EMPTY) {
            slot = (slot + 1) & mask;
          }
          branches[slot] = id;
        }
      }
    }

    /** The innermost frames of a stack, innermost first. */
    public Frame[] framesOf(int stack, int most) {
      int depth = 0;
      for (int at = stack; at != EMPTY && depth < most; at = (int) (nodes.get(at) >>> 32)) {
        depth++;
      }
      Frame[] found = new Frame[depth];
      for (int i = 0, at = stack; i < depth; i++, at = (int) (nodes.get(at) >>> 32)) {
        found[i] = frames.get((int) nodes.get(at));
      }
      return found;
    }

    /** The tree so far. It shares the nodes, which are only ever added to. */
    public StackTree build() {
      return new StackTree(frames.values().toArray(new Frame[0]), nodes);
    }
  }
}
