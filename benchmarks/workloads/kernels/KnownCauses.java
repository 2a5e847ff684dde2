import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Programs with one cause each, which a trailing comment names. {@link CauseRunner} runs them, and
 * the benchmark keeps the JIT from compiling any method that is named {@code uncompiled}.
 */
@SuppressWarnings("JdkObsolete")
public class KnownCauses {
  // The line breaks are the ground truth.
  // spotless:off
  static final class ColumnSums {
    static final int SIDE = 2048;
    static final int[] CELLS = CauseRunner.ints(SIDE * SIDE, 100);
    static int next;

    static long sum(int first, int stride) {
      long sum = 0;
      for (int i = 0; i < SIDE; i++) {
        sum += CELLS[first + i * stride]; // cause memory
      }
      return sum;
    }

    static long run() { return sum(next++ * 17 & SIDE - 1, SIDE); }
    static long fixed() { return sum((next++ * 17 & SIDE - 1) * SIDE, 1); }
  }

  static final class ScatteredOrders {
    static final class Order { long cents = 5, id, customer, placed, shipped, paid; }
    static final List<Order> IN_ORDER = CauseRunner.list(1 << 20, i -> new Order());
    static final List<Order> SCATTERED = CauseRunner.shuffled(IN_ORDER);
    static int next;

    static long revenue(List<Order> orders) {
      int first = (next++ & 127) << 13;
      long sum = 0;
      for (int i = first; i < first + 8192; i++) {
        Order order = orders.get(i);
        sum += order.cents; // cause memory
      }
      return sum;
    }

    static long run() { return revenue(SCATTERED); }
    static long fixed() { next = 0; return revenue(IN_ORDER); }
  }

  static final class LargeMap {
    static final List<Integer> KEYS = CauseRunner.list(1 << 19, i -> i * 7 + 1000);
    static final Map<Integer, Integer> STOCK = new HashMap<>();
    static { KEYS.forEach(key -> STOCK.put(key, key)); }
    static final List<Integer> ASKED = CauseRunner.shuffled(KEYS);
    static int next;

    static long count(int mask) {
      long sum = 0;
      for (int i = 0; i < 2000; i++) {
        Integer key = ASKED.get(next++ & mask);
        sum += STOCK.containsKey(key) ? 1 : 0; // cause memory
      }
      return sum;
    }

    static long run() { return count((1 << 19) - 1); }
    static long fixed() { return count(127); }
  }

  static final class Filter {
    static final int[] RANDOM = CauseRunner.ints(1 << 17, 256);
    static final int[] SORTED = CauseRunner.sorted(RANDOM);
    static final int[] KEPT = new int[RANDOM.length];

    static long keepLarge(int[] values) {
      int count = 0;
      for (int value : values) {
        if (value >= 128) { // cause branch
          KEPT[count++] = value;
        }
      }
      return count;
    }

    static long run() { return keepLarge(RANDOM); }
    static long fixed() { return keepLarge(SORTED); }
  }

  static final class Opcodes {
    static final int[] RANDOM = CauseRunner.ints(1 << 16, 6);
    static final int[] SORTED = CauseRunner.sorted(RANDOM);

    static long execute(int[] program) {
      long value = 1;
      for (int opcode : program) {
        switch (opcode) { // cause branch
          case 0: value += 3; break;
          case 1: value ^= 0x55; break;
          case 2: value <<= 1; break;
          case 3: value -= 7; break;
          case 4: value >>= 1; break;
          default: value = ~value;
        }
      }
      return value;
    }

    static long run() { return execute(RANDOM); }
    static long fixed() { return execute(SORTED); }
  }

  static final class Tallies {
    static final int[] RANDOM = CauseRunner.ints(1 << 17, 100);
    static final int[] SORTED = CauseRunner.sorted(RANDOM);
    static final long[] PASSED = new long[100];
    static final long[] FAILED = new long[100];

    static long grade(int[] marks) {
      for (int i = 0; i < marks.length; i++) {
        if (marks[i] < 50) { // cause branch
          FAILED[i & 63]++;
        } else {
          PASSED[i & 31] += marks[i];
        }
      }
      return PASSED[0];
    }

    static long run() { return grade(RANDOM); }
    static long fixed() { return grade(SORTED); }
  }

  static final class RingBuffer {
    static final int[] SLOTS = CauseRunner.ints(1024, 100);
    static int capacity = 1024;

    static long run() {
      long sum = 0;
      for (int i = 0, at = 0; i < 20_000; i++) {
        at = (at + 7) % capacity; // cause division
        sum += SLOTS[at];
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0, at = 0; i < 20_000; i++) {
        at = (at + 7) & (capacity - 1);
        sum += SLOTS[at];
      }
      return sum;
    }
  }

  static final class Distances {
    static final double[] X = CauseRunner.doubles(2000);
    static final double[] Y = CauseRunner.doubles(2000);

    static long run() {
      long near = 0;
      for (int i = 0; i < X.length; i++) {
        double square = X[i] * X[i] + Y[i] * Y[i];
        double distance = Math.sqrt(square); // cause division
        near += distance < 1.5 ? 1 : 0;
      }
      return near;
    }

    static long fixed() {
      long near = 0;
      for (int i = 0; i < X.length; i++) {
        double square = X[i] * X[i] + Y[i] * Y[i];
        near += square < 2.25 ? 1 : 0;
      }
      return near;
    }
  }

  static final class Hashes {
    static final int[] WORDS = CauseRunner.ints(4000, 1 << 30);

    static long run() {
      long hash = 1;
      for (int word : WORDS) {
        hash ^= word;
        hash = (hash * 0x9e3779b97f4a7c15L ^ hash >>> 29) * 0xbf58476d1ce4e5b9L; // cause arithmetic
      }
      return hash;
    }

    static long fixed() {
      long hash = 1;
      for (int word : WORDS) {
        hash ^= word;
      }
      return hash;
    }
  }

  static final class Powers {
    static final double[] RATES = CauseRunner.doubles(2000);
    static double years = 3;

    static long run() {
      double sum = 0;
      for (double rate : RATES) {
        double growth = Math.pow(rate, years); // cause arithmetic
        sum += growth;
      }
      return (long) sum;
    }

    static long fixed() {
      double sum = 0;
      for (double rate : RATES) {
        double growth = rate * rate * rate;
        sum += growth;
      }
      return (long) sum;
    }
  }

  static final class Lookups {
    static final byte[] TEXT = CauseRunner.bytes(4000);
    static final int[] FIXED = CauseRunner.ints(256, 256);
    static int[] table = FIXED;

    static long run() {
      int[] t = table;
      int sum = 0;
      for (byte b : TEXT) {
        sum += t[b & 255] + t[b & 127] + t[b & 63] + t[b & 31]; // cause bounds-check
      }
      return sum;
    }

    static long fixed() {
      int[] t = FIXED;
      int sum = 0;
      for (byte b : TEXT) {
        sum += t[b & 255] + t[b & 127] + t[b & 63] + t[b & 31];
      }
      return sum;
    }
  }

  static final class Markers {
    interface Named {}
    interface Dated {}
    interface Priced {}
    interface Urgent {}
    static class Item { boolean urgent; }
    static final class Book extends Item implements Named, Dated, Priced {}
    static final class Film extends Item implements Named, Dated {}
    static final class Song extends Item implements Named, Priced {}
    static final class Milk extends Item implements Dated, Priced, Urgent { { urgent = true; } }
    static final Item[] ITEMS = CauseRunner.<Item>list(1000, i ->
        i % 4 == 0 ? new Book() : i % 4 == 1 ? new Film() : i % 4 == 2 ? new Song() : new Milk())
        .toArray(new Item[0]);

    static long run() {
      long count = 0;
      for (Item item : ITEMS) {
        boolean urgent = item instanceof Urgent; // cause type-check
        count += urgent ? 1 : 0;
      }
      return count;
    }

    static long fixed() {
      long count = 0;
      for (Item item : ITEMS) {
        boolean urgent = item.urgent;
        count += urgent ? 1 : 0;
      }
      return count;
    }
  }

  static final class Shapes {
    interface Shape { int corners(); }
    static final class Dot implements Shape { @Override public int corners() { return 1; } }
    static final class Bar implements Shape { @Override public int corners() { return 2; } }
    static final class Wedge implements Shape { @Override public int corners() { return 3; } }
    static final class Box implements Shape { @Override public int corners() { return 4; } }
    static final Shape[] MIXED = CauseRunner.<Shape>list(1000, i ->
        i % 4 == 0 ? new Dot() : i % 4 == 1 ? new Bar() : i % 4 == 2 ? new Wedge() : new Box())
        .toArray(new Shape[0]);
    static final Shape[] BOXES = CauseRunner.list(1000, i -> new Box()).toArray(new Shape[0]);

    static long run() {
      long sum = 0;
      for (Shape shape : MIXED) {
        sum += shape.corners(); // cause call
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (Shape shape : BOXES) {
        sum += shape.corners();
      }
      return sum;
    }
  }

  static final class Recursion {
    static final int[] VALUES = CauseRunner.ints(1000, 100);

    static long sumFrom(int i) { return i == VALUES.length ? 0 : VALUES[i] + sumFrom(i + 1); } // cause call

    static long run() { return sumFrom(0); }

    static long fixed() {
      long sum = 0;
      for (int value : VALUES) {
        sum += value;
      }
      return sum;
    }
  }

  static final class Boxing {
    static final int[] READINGS = CauseRunner.ints(2000, 1 << 20);

    static long run() {
      Long[] scaled = new Long[READINGS.length];
      for (int i = 0; i < scaled.length; i++) {
        long value = READINGS[i] + 1000L;
        scaled[i] = value; // cause allocation
      }
      return scaled[READINGS[0] & 1023];
    }

    static long fixed() {
      long[] scaled = new long[READINGS.length];
      for (int i = 0; i < scaled.length; i++) {
        long value = READINGS[i] + 1000L;
        scaled[i] = value;
      }
      return scaled[READINGS[0] & 1023];
    }
  }

  static final class Buffers {
    static final byte[] REUSED = new byte[4096];

    static long run() {
      long sum = 0;
      for (int i = 0; i < 500; i++) {
        byte[] buffer = new byte[4096]; // cause allocation
        buffer[i] = (byte) i;
        sum += buffer[i / 2];
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 500; i++) {
        byte[] buffer = REUSED;
        buffer[i] = (byte) i;
        sum += buffer[i / 2];
      }
      return sum;
    }
  }

  static final class Labels {
    static final List<String> NAMES = CauseRunner.list(1000, i -> "customer" + i);
    static final List<String> READY = CauseRunner.list(1000, i -> "Dear customer" + i + ",");
    static String greeting = "";

    static long run() {
      long length = 0;
      for (String name : NAMES) {
        greeting = "Dear " + name + ","; // cause allocation
        length += greeting.length();
      }
      return length;
    }

    static long fixed() {
      long length = 0;
      for (String ready : READY) {
        greeting = ready;
        length += greeting.length();
      }
      return length;
    }
  }

  static final class Slots {
    static final Object[] VALUES = CauseRunner.list(64, i -> new Object()).toArray();
    static final Object[] SLOTS = new Object[1 << 20];
    static final int[] NUMBERS = new int[1 << 20];

    static long run() {
      for (int i = 0; i < 4096; i++) {
        Object value = VALUES[i & 63];
        SLOTS[i] = value; // cause gc-barrier
      }
      return 0;
    }

    static long fixed() {
      for (int i = 0; i < 4096; i++) {
        int value = VALUES[i & 63] == null ? -1 : i & 63;
        NUMBERS[i] = value;
      }
      return 0;
    }
  }

  static final class OldVector {
    static final List<Integer> PLAIN = CauseRunner.list(2000, i -> i & 63);
    static final List<Integer> LOCKED = new Vector<>(PLAIN);

    static long run() {
      long sum = 0;
      for (int i = 0; i < 2000; i++) {
        Integer value = LOCKED.get(i); // cause lock
        sum += value;
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 2000; i++) {
        Integer value = PLAIN.get(i);
        sum += value;
      }
      return sum;
    }
  }

  static final class SharedMap {
    static final Map<Integer, Integer> PLAIN = new HashMap<>(Map.of(0, 1, 1, 2, 2, 3, 3, 4));
    static final Map<Integer, Integer> LOCKED = Collections.synchronizedMap(PLAIN);

    static long run() {
      long sum = 0;
      for (int i = 0; i < 2000; i++) {
        int size = LOCKED.size(); // cause lock
        sum += size ^ i;
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 2000; i++) {
        int size = PLAIN.size();
        sum += size ^ i;
      }
      return sum;
    }
  }

  static final class Statistics {
    static final int[] SIZES = CauseRunner.ints(4000, 100);
    static final AtomicLong BYTES = new AtomicLong();

    static long run() {
      for (int size : SIZES) {
        int padded = size + 7 & ~7;
        BYTES.addAndGet(padded); // cause lock
      }
      return BYTES.get();
    }

    static long fixed() {
      long bytes = 0;
      for (int size : SIZES) {
        int padded = size + 7 & ~7;
        bytes += padded;
      }
      return BYTES.addAndGet(bytes);
    }
  }

  static final class Snapshots {
    static final List<String> NAMES = CauseRunner.list(2000, i -> "n" + i);

    static long run() {
      long sum = 0;
      for (int i = 0; i < 200; i++) {
        Object[] all = NAMES.toArray(); // cause copy
        sum += ((String) all[i]).length();
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 200; i++) {
        sum += NAMES.get(i).length();
      }
      return sum;
    }
  }

  static final class ListAsQueue {
    static final List<Integer> QUEUE = new ArrayList<>(Collections.nCopies(20_000, 1));

    static long run() {
      for (int i = 0; i < 100; i++) {
        Integer first = QUEUE.remove(0); // cause copy
        QUEUE.add(first);
      }
      return QUEUE.size();
    }

    static long fixed() {
      for (int i = 0; i < 100; i++) {
        Integer last = QUEUE.remove(QUEUE.size() - 1);
        QUEUE.add(last);
      }
      return QUEUE.size();
    }
  }

  static final class Clearing {
    static final long[] SEEN = new long[8192];

    static long run() {
      long sum = 0;
      for (int i = 0; i < 100; i++) {
        SEEN[i * 31] = i;
        sum += SEEN[i * 17];
        Arrays.fill(SEEN, -1); // cause copy
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 100; i++) {
        SEEN[i * 31] = i;
        sum += SEEN[i * 17];
        SEEN[i * 31] = -1;
      }
      return sum;
    }
  }

  static final class ManySums {
    static final int[] VALUES = CauseRunner.ints(4000, 100);

    static long run() {
      long a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0;
      long k = 0, l = 0, m = 0, n = 0, o = 0, p = 0, q = 0, r = 0, s = 0, t = 0;
      for (int v : VALUES) {
        a += v; b ^= a; c += b; d ^= c; e += d; f ^= e; g += f; h ^= g; i += h; j ^= i; k += v; l ^= k; m += l; n ^= m; o += n; p ^= o; q += p; r ^= q; s += r; t ^= s; // cause spill
      }
      return j + t;
    }

    static long fixed() { return half() + half(); }

    static long half() {
      long a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0;
      for (int v : VALUES) {
        a += v; b ^= a; c += b; d ^= c; e += d; f ^= e; g += f; h ^= g; i += h; j ^= i;
      }
      return j;
    }
  }

  static final class Checksum {
    static final int[] WORDS = CauseRunner.ints(4000, 1 << 20);

    static long uncompiled() {
      long sum = 0;
      for (int word : WORDS) {
        sum += (word & 255) + (word >> 8 & 255) + (word >> 16 & 255) + (word >>> 24); // cause interpreter
      }
      return sum;
    }

    static long run() { return uncompiled(); }

    static long fixed() {
      long sum = 0;
      for (int word : WORDS) {
        sum += (word & 255) + (word >> 8 & 255) + (word >> 16 & 255) + (word >>> 24);
      }
      return sum;
    }
  }

  static final class FileChecks {
    static final File HERE = new File(".");

    static long run() {
      long found = 0;
      for (int i = 0; i < 100; i++) {
        boolean exists = HERE.exists(); // cause native
        found += exists ? i : 0;
      }
      return found;
    }

    static long fixed() {
      long found = 0;
      boolean exists = HERE.exists();
      for (int i = 0; i < 100; i++) {
        found += exists ? i : 0;
      }
      return found;
    }
  }
  // spotless:on
}
