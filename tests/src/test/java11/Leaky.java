import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/**
 * Makes garbage of several ages, and keeps a little. Arguments: what else it does, of {@code
 * caches}, {@code late}, {@code old}, {@code idle}, {@code ring} and {@code local}, and the rounds,
 * of some two milliseconds.
 */
public class Leaky {
  static final int BLOCK = 1024;
  static final List<Object> LEAK = new ArrayList<>();
  static final List<Object> FILLED = new ArrayList<>();
  static final Object[] RECENT = new Object[8 << 10];
  static Object[] batch = new Object[0];
  static List<Object> ring = new LinkedList<>();
  static volatile Object litter;

  /** Sixteen bytes with its header. */
  static final class Ticket {}

  public static void main(String[] args) throws Exception {
    String kinds = args[0];
    int rounds = Integer.parseInt(args[1]);
    List<Object> leak = kinds.contains("local") ? new ArrayList<>() : LEAK;
    System.out.println("ready");
    long start = System.nanoTime();
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < 31 << 10; i++) {
        litter = new Ticket(); // litter
      }
      for (int i = kinds.contains("late") && round < rounds * 0.6 ? 0 : 16; i > 0; i--) {
        leak.add(new byte[BLOCK - 16]); // leak
      }
      if (kinds.contains("caches")) {
        cache(round);
      }
      if (kinds.contains("old")) {
        age(round % 200);
      }
      for (int i = kinds.contains("ring") ? 64 : 0; i > 0; i--) {
        ring.add(new short[BLOCK / 2 - 8]); // ring
      }
      Thread.sleep(Math.max(0, 2 * round - (System.nanoTime() - start) / 1_000_000));
    }
    batch = null;
    ring = null;
    Thread.sleep(kinds.contains("idle") ? rounds : 0);
  }

  static void cache(int round) {
    for (int i = 0; i < 64; i++) {
      if (FILLED.size() < RECENT.length) {
        FILLED.add(new long[BLOCK / 8 - 2]); // filled
      }
      RECENT[(64 * round + i) % RECENT.length] = new int[BLOCK / 4 - 4]; // evicting
    }
  }

  /** A batch grows old while it is filled. Its last objects are young, and held only by that. */
  static void age(int step) {
    if (step == 0) {
      batch = new Object[200 << 7];
    }
    for (int i = 0; i < 1 << 7; i++) {
      batch[(step << 7) + i] = new char[BLOCK / 2 - 8]; // old garbage
    }
  }
}
