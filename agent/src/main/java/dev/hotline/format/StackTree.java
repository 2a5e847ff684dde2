package dev.hotline.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Distinct stacks, with common callers shared. A stack's id is the node of its innermost frame, and
 * is always greater than its caller's.
 */
public final class StackTree {
  /** The stack with no frames, which is the caller of every outermost frame. */
  public static final int EMPTY = 0;

  private final List<Frame> frames;
  private final int[] callers;
  private final int[] frameIds;

  StackTree(List<Frame> frames, int[] callers, int[] frameIds) {
    this.frames = List.copyOf(frames);
    this.callers = callers;
    this.frameIds = frameIds;
  }

  /** The number of stacks, {@link #EMPTY} included. */
  public int size() {
    return callers.length;
  }

  /** The distinct frames, by frame id. */
  public List<Frame> frames() {
    return frames;
  }

  public int caller(int stack) {
    return callers[stack];
  }

  public int frameId(int stack) {
    return frameIds[stack];
  }

  /** The innermost frame of a stack that is not {@link #EMPTY}. */
  public Frame frame(int stack) {
    return frames.get(frameIds[stack]);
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
    private final List<Frame> frames = new ArrayList<>();
    private final Map<Frame, Integer> idsByFrame = new HashMap<>();
    private int[] callers = new int[256];
    private int[] frameIds = new int[256];
    private int size = 1;

    // Open addressing over node ids, since a long profile has millions of nodes.
    private int[] table = new int[512];

    private final int firstIndexed;

    public Builder() {
      this.firstIndexed = 1;
    }

    /** Adds to a tree, whose ids stay valid. A new stack may repeat one of that tree's. */
    public Builder(StackTree base) {
      for (Frame frame : base.frames) {
        idsByFrame.putIfAbsent(frame, frames.size());
        frames.add(frame);
      }
      this.size = base.size();
      this.firstIndexed = size;
      this.callers = Arrays.copyOf(base.callers, size + size / 8 + 2);
      this.frameIds = Arrays.copyOf(base.frameIds, callers.length);
    }

    public int frameId(Frame frame) {
      Integer id = idsByFrame.get(frame);
      if (id == null) {
        id = frames.size();
        frames.add(frame);
        idsByFrame.put(frame, id);
      }
      return id;
    }

    /** The id of a stack given innermost frame first. */
    public int add(Frame[] stack) {
      int node = EMPTY;
      for (int i = stack.length - 1; i >= 0; i--) {
        node = push(node, frameId(stack[i]));
      }
      return node;
    }

    /** The id of the stack in which {@code caller} has called a frame. */
    public int push(int caller, int frameId) {
      int slot = slotOf(caller, frameId);
      if (table[slot] != EMPTY) {
        return table[slot];
      }
      if (size == callers.length) {
        callers = Arrays.copyOf(callers, size + size / 2);
        frameIds = Arrays.copyOf(frameIds, callers.length);
      }
      callers[size] = caller;
      frameIds[size] = frameId;
      table[slot] = size++;
      if (size - firstIndexed > table.length / 4 * 3) {
        table = new int[table.length * 2];
        for (int node = firstIndexed; node < size; node++) {
          table[slotOf(callers[node], frameIds[node])] = node;
        }
      }
      return size - 1;
    }

    private int slotOf(int caller, int frameId) {
      int mask = table.length - 1;
      int slot = (int) ((((long) frameId << 32 | caller) * 0x9E3779B97F4A7C15L) >>> 34) & mask;
      for (int node = table[slot]; node != EMPTY; node = table[slot]) {
        if (callers[node] == caller && frameIds[node] == frameId) {
          break;
        }
        slot = (slot + 1) & mask;
      }
      return slot;
    }

    public StackTree build() {
      return new StackTree(frames, Arrays.copyOf(callers, size), Arrays.copyOf(frameIds, size));
    }
  }
}
