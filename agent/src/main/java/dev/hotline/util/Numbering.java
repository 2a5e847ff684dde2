package dev.hotline.util;

import java.util.Arrays;
import java.util.List;

/** Numbers distinct values from 0, in the order in which they come. It makes no object for one. */
public final class Numbering<T> {
  private Object[] values = new Object[8];
  // Open addressing. A slot has an id plus 1, so that 0 is free.
  private int[] slots = new int[2 * values.length];
  private int size;

  public int size() {
    return size;
  }

  /** The id of a value, or {@link PairIds#NONE} if it has not come. */
  public int find(Object value) {
    return slots[slotOf(value)] - 1;
  }

  public int id(T value) {
    int known = find(value);
    return known != PairIds.NONE ? known : append(value);
  }

  /** Gives a value the next id, even if an equal one has come. {@link #id} finds the first. */
  public int append(T value) {
    if (size == values.length) {
      // Both first, so that a full heap leaves the table as it was.
      Object[] more = Arrays.copyOf(values, 2 * size);
      slots = new int[2 * more.length];
      values = more;
      for (int id = 0; id < size; id++) {
        index(id);
      }
    }
    values[size] = value;
    index(size);
    return size++;
  }

  private void index(int id) {
    int slot = slotOf(values[id]);
    if (slots[slot] == 0) {
      slots[slot] = id + 1;
    }
  }

  private int slotOf(Object value) {
    int mask = slots.length - 1;
    int slot = PairIds.hash(0, value.hashCode()) & mask;
    while (slots[slot] != 0 && !value.equals(values[slots[slot] - 1])) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  @SuppressWarnings("unchecked") // Only a T is ever stored.
  public T get(int id) {
    return (T) values[id];
  }

  /** Those so far, by id. */
  @SuppressWarnings("unchecked")
  public List<T> values() {
    return Arrays.asList((T[]) Arrays.copyOf(values, size));
  }
}
