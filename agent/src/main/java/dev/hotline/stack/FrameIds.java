package dev.hotline.stack;

import dev.hotline.util.PairIds;
import java.util.Arrays;

/** Numbers distinct frames in the order in which they come. It is asked for every sampled frame. */
final class FrameIds {
  private Frame[] frames = new Frame[16];
  // Open addressing. A slot has an id plus 1, so that 0 is free.
  private int[] slots = new int[2 * frames.length];
  private int size;

  int id(Frame frame) {
    int known = slots[slotOf(frame)];
    return known != 0 ? known - 1 : append(frame);
  }

  /** Gives a frame the next id, even if an equal one has come. {@link #id} finds the first. */
  int append(Frame frame) {
    if (size == frames.length) {
      frames = Arrays.copyOf(frames, 2 * size);
      slots = new int[2 * frames.length];
      for (int id = 0; id < size; id++) {
        index(id);
      }
    }
    frames[size] = frame;
    index(size);
    return size++;
  }

  private void index(int id) {
    int slot = slotOf(frames[id]);
    if (slots[slot] == 0) {
      slots[slot] = id + 1;
    }
  }

  private int slotOf(Frame frame) {
    int mask = slots.length - 1;
    int slot = PairIds.hash(0, frame.hashCode()) & mask;
    while (slots[slot] != 0 && !frames[slots[slot] - 1].equals(frame)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  Frame get(int id) {
    return frames[id];
  }

  Frame[] toArray() {
    return Arrays.copyOf(frames, size);
  }
}
