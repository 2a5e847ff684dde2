package dev.hotline.util;

/**
 * Numbers distinct pairs of longs from 0, in the order in which they come. It makes no object for a
 * pair, of which a long recording has millions, and runs none of the JDK's code, whose JIT profile
 * the agent shares with the program.
 */
public final class PairIds {
  public static final int NONE = -1;

  private final Longs pairs = new Longs();
  // Open addressing. A slot has an id plus 1, so that 0 is free. Its spare high bits are those of
  // the hash, so that a search seldom misses the cache for a pair that it does not want.
  private int[] slots = new int[16];

  public int size() {
    return pairs.size() / 2;
  }

  /** The id of a pair, or {@link #NONE} if it has not come. */
  public int find(long first, long second) {
    return (slots[slotOf(first, second, hash(first, second))] & (slots.length - 1)) - 1;
  }

  /** The id of a pair. A new one gets the {@link #size} from before. */
  public int id(long first, long second) {
    int hash = hash(first, second);
    // First, so that a full heap leaves the table as it was.
    if (size() >= slots.length / 4 * 3) {
      grow();
    }
    int slot = slotOf(first, second, hash);
    int mask = slots.length - 1;
    if (slots[slot] != 0) {
      return (slots[slot] & mask) - 1;
    }
    pairs.add(first);
    pairs.add(second);
    int size = size();
    slots[slot] = (hash & ~mask) | size;
    return size - 1;
  }

  public long first(int id) {
    return pairs.get(2 * id);
  }

  public long second(int id) {
    return pairs.get(2 * id + 1);
  }

  private void grow() {
    slots = new int[2 * slots.length];
    int mask = slots.length - 1;
    for (int id = 0; id < size(); id++) {
      int hash = hash(first(id), second(id));
      int slot = hash & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = (hash & ~mask) | (id + 1);
    }
  }

  private int slotOf(long first, long second, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (int held = slots[slot]; held != 0; held = slots[slot]) {
      int at = 2 * (held & mask) - 2;
      if (((held ^ hash) & ~mask) == 0 && pairs.get(at) == first && pairs.get(at + 1) == second) {
        break;
      }
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  public static int hash(long first, long second) {
    long mixed = first * 0x9E3779B97F4A7C15L + second;
    return (int) (((mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L) >>> 32);
  }
}
