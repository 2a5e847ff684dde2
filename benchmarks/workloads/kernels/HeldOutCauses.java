import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntUnaryOperator;
import java.util.zip.Deflater;

/** As {@link KnownCauses}, but only for scoring. Do not tune on these. */
@SuppressWarnings({"JdkObsolete", "ThreadPriorityCheck", "UnnecessaryStringBuilder"})
public class HeldOutCauses {
  // The line breaks are the ground truth.
  // spotless:off
  static final class Histogram {
    static final int[] COUNTS = new int[1 << 24];
    static final int[] IDS = CauseRunner.ints(1 << 20, 1 << 24);
    static int next;

    static long count(int mask) {
      int first = (next++ & 127) << 13;
      for (int i = first; i < first + 8192; i++) {
        int id = IDS[i] & mask;
        COUNTS[id]++; // cause memory
      }
      return COUNTS[0];
    }

    static long run() { return count(-1); }
    static long fixed() { return count(1023); }
  }

  static final class Ancestors {
    static final class Person { Person parent = this; int age = 30; long born, died, id; }
    static final List<Person> ALL = CauseRunner.shuffled(CauseRunner.list(1 << 19, i -> new Person()));
    static final Person LONER = new Person();
    static { Arrays.setAll(new Person[ALL.size()], i -> ALL.get(i).parent = ALL.get((i + 1) % ALL.size())); }
    static Person reached = ALL.get(0);

    static Person climb(Person person) {
      for (int i = 0; i < 2000; i++) {
        person = person.parent; // cause memory
      }
      return person;
    }

    static long run() { reached = climb(reached); return reached.age; }
    static long fixed() { return climb(LONER).age; }
  }

  static final class NameLengths {
    static final List<String> NAMES = CauseRunner.shuffled(CauseRunner.list(1 << 20, i -> "name" + i));
    static int next;

    static long letters(int first) {
      long sum = 0;
      for (int i = first; i < first + 1024; i++) {
        String name = NAMES.get(i);
        sum += name.length(); // cause memory
      }
      return sum;
    }

    static long run() { return letters((next++ & 1023) << 10); }
    static long fixed() { return letters(0); }
  }

  static final class IndexedLinks {
    static final List<Integer> ARRAY = CauseRunner.list(4000, i -> i & 63);
    static final List<Integer> LINKED = new LinkedList<>(ARRAY);

    static long sample(List<Integer> list) {
      long sum = 0;
      for (int i = 0; i < 4000; i += 50) {
        Integer value = list.get(i); // cause memory
        sum += value;
      }
      return sum;
    }

    static long run() { return sample(LINKED); }
    static long fixed() { return sample(ARRAY); }
  }

  static final class Merging {
    static final int[] LEFT = CauseRunner.sorted(CauseRunner.ints(1 << 16, 1 << 30));
    static final int[] RIGHT = CauseRunner.sorted(CauseRunner.ints(1 << 16, 1 << 30));
    static final int[] OUT = new int[1 << 17];

    static long merge(int[] left, int[] right) {
      int i = 0, j = 0, k = 0;
      while (i < left.length && j < right.length) {
        if (left[i] <= right[j]) { // cause branch
          OUT[k++] = left[i++];
        } else {
          OUT[k++] = right[j++];
        }
      }
      return k;
    }

    static long run() { return merge(LEFT, RIGHT); }
    static long fixed() { return merge(LEFT, LEFT); }
  }

  static final class Escaping {
    static final int[] RANDOM = CauseRunner.ints(1 << 17, 96);
    static final int[] SORTED = CauseRunner.sorted(RANDOM);
    static final byte[] OUT = new byte[1 << 18];

    static long escape(int[] text) {
      int length = 0;
      for (int letter : text) {
        if (letter < 32) { // cause branch
          OUT[length++] = '\\';
        }
        OUT[length++] = (byte) letter;
      }
      return length;
    }

    static long run() { return escape(RANDOM); }
    static long fixed() { return escape(SORTED); }
  }

  static final class Searches {
    static final int[] TABLE = CauseRunner.sorted(CauseRunner.ints(1024, 1 << 20));
    static final int[] RANDOM = CauseRunner.ints(1 << 14, 1 << 20);
    static final int[] SORTED = CauseRunner.sorted(RANDOM);

    static long find(int[] keys) {
      long sum = 0;
      for (int key : keys) {
        int at = Arrays.binarySearch(TABLE, key); // cause branch
        sum += at;
      }
      return sum;
    }

    static long run() { return find(RANDOM); }
    static long fixed() { return find(SORTED); }
  }

  static final class Digits {
    static final int[] NUMBERS = CauseRunner.ints(500, 1 << 30);
    static long radix = 16;

    static long run() {
      long digits = 0;
      for (int number : NUMBERS) {
        for (long rest = number | 1L << 60; rest != 0; digits++) {
          rest /= radix; // cause division
        }
      }
      return digits;
    }

    static long fixed() {
      long digits = 0;
      for (int number : NUMBERS) {
        for (long rest = number | 1L << 60; rest != 0; digits++) {
          rest >>= 4;
        }
      }
      return digits;
    }
  }

  static final class Smoothing {
    static final double[] PRICES = CauseRunner.doubles(3000);
    static double window = 5;

    static long run() {
      double mean = 0;
      for (double price : PRICES) {
        double sum = mean + price;
        mean = sum / window; // cause division
      }
      return (long) mean;
    }

    static long fixed() {
      double mean = 0, part = 1 / window;
      for (double price : PRICES) {
        double sum = mean + price;
        mean = sum * part;
      }
      return (long) mean;
    }
  }

  static final class Polynomial {
    static final double[] POINTS = CauseRunner.doubles(2000);

    static long run() {
      double y = 0;
      for (double point : POINTS) {
        double x = point - y;
        y = (((x * 0.01 + 0.02) * x + 0.03) * x + 0.04) * x + 0.05; // cause arithmetic
      }
      return (long) y;
    }

    static long fixed() {
      double y = 0;
      for (double point : POINTS) {
        y = point - y;
      }
      return (long) y;
    }
  }

  static final class Waves {
    static final double[] SINES = CauseRunner.doubles(2000);
    static final double[] OUT = new double[2000];

    static long run() {
      for (int i = 0; i < OUT.length; i++) {
        double wave = Math.sin(i * 0.01); // cause arithmetic
        OUT[i] = wave * 0.5;
      }
      return (long) OUT[7];
    }

    static long fixed() {
      for (int i = 0; i < OUT.length; i++) {
        double wave = SINES[i];
        OUT[i] = wave * 0.5;
      }
      return (long) OUT[7];
    }
  }

  static final class Palette {
    static final int[] PIXELS = CauseRunner.ints(4000, 1 << 24);
    static final int[] FIXED = CauseRunner.ints(256, 256);
    static int[] red = FIXED, green = FIXED, blue = FIXED;

    static long run() {
      int light = 0;
      for (int p : PIXELS) {
        light += red[p >> 16 & 255] + green[p >> 8 & 255] + blue[p & 255]; // cause bounds-check
      }
      return light;
    }

    static long fixed() {
      int light = 0;
      for (int p : PIXELS) {
        light += FIXED[p >> 16 & 255] + FIXED[p >> 8 & 255] + FIXED[p & 255];
      }
      return light;
    }
  }

  static final class Serializer {
    static final Object[] KINDS = {"text", 1, 2L, 3.0, new StringBuilder(), new ArrayList<String>()};
    static final Object[] VALUES = CauseRunner.list(1200, i -> KINDS[i % 6]).toArray();

    static long run() {
      long nested = 0;
      for (Object value : VALUES) {
        boolean container = value instanceof Map || value instanceof Iterable; // cause type-check
        nested += container ? 1 : 0;
      }
      return nested;
    }

    static long fixed() {
      long nested = 0;
      for (Object value : VALUES) {
        boolean container = value == KINDS[5];
        nested += container ? 1 : 0;
      }
      return nested;
    }
  }

  static final class Rules {
    static final IntUnaryOperator[] RULES = {
      x -> x + 1,
      x -> x ^ 5,
      x -> x - 3,
      x -> x << 1,
      x -> x | 8
    };

    static long run() {
      int value = 0;
      for (int i = 0; i < 400; i++) {
        for (IntUnaryOperator rule : RULES) {
          value = rule.applyAsInt(value); // cause call
        }
      }
      return value;
    }

    static long fixed() {
      int value = 0;
      for (int i = 0; i < 400; i++) {
        value = (((value + 1) ^ 5) - 3) << 1 | 8;
      }
      return value;
    }
  }

  static final class Taxes {
    abstract static class Tax { abstract int rate(); }
    static final class None extends Tax { @Override int rate() { return 0; } }
    static final class Low extends Tax { @Override int rate() { return 7; } }
    static final class Full extends Tax { @Override int rate() { return 19; } }
    static final Tax[] KINDS = {new None(), new Low(), new Full()};
    static final Tax[] MIXED = CauseRunner.list(1500, i -> KINDS[i % 3]).toArray(new Tax[0]);
    static final Tax[] SAME = CauseRunner.list(1500, i -> KINDS[2]).toArray(new Tax[0]);

    static long run() {
      long due = 0;
      for (Tax tax : MIXED) {
        int rate = tax.rate(); // cause call
        due += rate * 100L;
      }
      return due;
    }

    static long fixed() {
      long due = 0;
      for (Tax tax : SAME) {
        int rate = tax.rate();
        due += rate * 100L;
      }
      return due;
    }
  }

  static final class Pairs {
    static final int[] VALUES = CauseRunner.ints(2000, 1000);

    static long run() {
      double[][] points = new double[VALUES.length][];
      for (int i = 0; i < points.length; i++) {
        points[i] = new double[] {i, VALUES[i], 0, 1}; // cause allocation
      }
      return (long) points[VALUES[0]][1];
    }

    static final double[] FLAT = new double[4 * VALUES.length];

    static long fixed() {
      for (int i = 0; i < VALUES.length; i++) {
        FLAT[4 * i] = i; FLAT[4 * i + 1] = VALUES[i]; FLAT[4 * i + 2] = 0; FLAT[4 * i + 3] = 1;
      }
      return (long) FLAT[4 * VALUES[0] + 1];
    }
  }

  static final class BoxedList {
    static final double[] PRICES = CauseRunner.doubles(2000);

    static long run() {
      List<Double> gross = new ArrayList<>(PRICES.length);
      for (double price : PRICES) {
        double taxed = price * 1.19;
        gross.add(taxed); // cause allocation
      }
      return gross.get(7).longValue();
    }

    static long fixed() {
      double[] gross = new double[PRICES.length];
      int size = 0;
      for (double price : PRICES) {
        double taxed = price * 1.19;
        gross[size++] = taxed;
      }
      return (long) gross[7];
    }
  }

  static final class Paths {
    static final List<String> FILES = CauseRunner.list(1000, i -> "file" + i);
    static final List<String> READY = CauseRunner.list(1000, i -> "data/file" + i + ".txt");
    static String folder = "data";

    static long run() {
      String[] paths = new String[FILES.size()];
      for (int i = 0; i < paths.length; i++) {
        String file = FILES.get(i);
        paths[i] = new StringBuilder(folder).append('/').append(file).append(".txt").toString(); // cause allocation
      }
      return paths[7].length();
    }

    static long fixed() {
      String[] paths = new String[FILES.size()];
      for (int i = 0; i < paths.length; i++) {
        paths[i] = READY.get(i);
      }
      return paths[7].length();
    }
  }

  static final class Owners {
    static final class Task { Object owner = ""; int ownerId; }
    static final Task[] TASKS = CauseRunner.list(1000, i -> new Task()).toArray(new Task[0]);
    static final Object[] WORKERS = {new long[1 << 17], new long[1 << 17]};

    static long run() {
      for (int i = 0; i < TASKS.length; i++) {
        Task task = TASKS[i];
        task.owner = WORKERS[i & 1]; // cause gc-barrier
      }
      return 0;
    }

    static long fixed() {
      for (int i = 0; i < TASKS.length; i++) {
        Task task = TASKS[i];
        task.ownerId = i & 1;
      }
      return 0;
    }
  }

  static final class OldTable {
    static final Map<Integer, Integer> PLAIN = new HashMap<>(Map.of(0, 1, 1, 2, 2, 3, 3, 4));
    static final Map<Integer, Integer> LOCKED = new Hashtable<>(PLAIN);

    static long run() {
      long sum = 0;
      for (int i = 0; i < 2000; i++) {
        Integer value = LOCKED.get(i & 3); // cause lock
        sum += value;
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 2000; i++) {
        Integer value = PLAIN.get(i & 3);
        sum += value;
      }
      return sum;
    }
  }

  static final class Account {
    static final ReentrantLock LOCK = new ReentrantLock();
    static final int[] AMOUNTS = CauseRunner.ints(2000, 100);
    static long balance;

    static long run() {
      for (int amount : AMOUNTS) {
        LOCK.lock(); try { balance += amount; } finally { LOCK.unlock(); } // cause lock
      }
      return balance;
    }

    static long fixed() {
      for (int amount : AMOUNTS) {
        balance += amount;
      }
      return balance;
    }
  }

  static final class Progress {
    static final int[] ROWS = CauseRunner.ints(4000, 100);
    static volatile int done;

    static long run() {
      long sum = 0;
      for (int i = 0; i < ROWS.length; i++) {
        sum += ROWS[i];
        done = i; // cause lock
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < ROWS.length; i++) {
        sum += ROWS[i];
      }
      done = ROWS.length;
      return sum;
    }
  }

  static final class SharedList {
    static final List<Integer> PLAIN = CauseRunner.list(2000, i -> i & 63);
    static final List<Integer> LOCKED = Collections.synchronizedList(PLAIN);
    static volatile boolean disturbing;

    static long run() throws InterruptedException {
      disturbing = true;
      Thread other = new Thread(() -> { while (disturbing) { CauseRunner.sink += LOCKED.size(); Thread.yield(); } });
      other.start();
      long sum = 0;
      for (int i = 0; i < 200_000; i++) {
        Integer value = LOCKED.get(i & 1023); // cause lock
        sum += value;
      }
      disturbing = false;
      other.join();
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 200_000; i++) {
        Integer value = PLAIN.get(i & 1023);
        sum += value;
      }
      return sum;
    }
  }

  static final class DefensiveCopies {
    static final int[] LIMITS = CauseRunner.ints(4000, 100);

    static long run() {
      long sum = 0;
      for (int i = 0; i < 200; i++) {
        int[] limits = LIMITS.clone(); // cause copy
        sum += limits[i];
      }
      return sum;
    }

    static long fixed() {
      long sum = 0;
      for (int i = 0; i < 200; i++) {
        int[] limits = LIMITS;
        sum += limits[i];
      }
      return sum;
    }
  }

  static final class Prepending {
    static long run() {
      StringBuilder text = new StringBuilder(40_000);
      for (int i = 0; i < 2000; i++) {
        text.insert(0, "a line of the log\n"); // cause copy
      }
      return text.length();
    }

    static long fixed() {
      StringBuilder text = new StringBuilder(40_000);
      for (int i = 0; i < 2000; i++) {
        text.append("a line of the log\n");
      }
      return text.length();
    }
  }

  static final class Window {
    static final double[] RECENT = new double[3000];

    static long run() {
      for (int i = 0; i < 200; i++) {
        System.arraycopy(RECENT, 1, RECENT, 0, RECENT.length - 1); // cause copy
        RECENT[RECENT.length - 1] = i;
      }
      return (long) RECENT[0];
    }

    static long fixed() {
      for (int i = 0; i < 200; i++) {
        RECENT[i] = i;
      }
      return (long) RECENT[0];
    }
  }

  static final class Scores {
    static final double[] WEIGHTS = CauseRunner.doubles(3000);

    static long uncompiled() {
      double score = 0;
      for (int i = 2; i < WEIGHTS.length; i++) {
        score += WEIGHTS[i] * 0.5 + WEIGHTS[i - 1] * 0.3 + WEIGHTS[i - 2] * 0.2; // cause interpreter
      }
      return (long) score;
    }

    static long run() { return uncompiled(); }

    static long fixed() {
      double score = 0;
      for (int i = 2; i < WEIGHTS.length; i++) {
        score += WEIGHTS[i] * 0.5 + WEIGHTS[i - 1] * 0.3 + WEIGHTS[i - 2] * 0.2;
      }
      return (long) score;
    }
  }

  static final class Compressing {
    static final byte[] PAGE = CauseRunner.bytes(20_000);
    static final byte[] OUT = new byte[30_000];
    static final Deflater TIGHT = new Deflater(Deflater.BEST_COMPRESSION);
    static final Deflater STORED = new Deflater(Deflater.NO_COMPRESSION);

    static long pack(Deflater deflater) {
      deflater.reset();
      deflater.setInput(PAGE);
      deflater.finish();
      return deflater.deflate(OUT); // cause native
    }

    static long run() { return pack(TIGHT); }
    static long fixed() { return pack(STORED); }
  }

  static final class Timestamps {
    static final long[] STAMPS = new long[2000];

    static long run() {
      for (int i = 0; i < STAMPS.length; i++) {
        long now = System.nanoTime(); // cause native
        STAMPS[i] = now + i;
      }
      return STAMPS[7];
    }

    static long fixed() {
      long now = System.nanoTime();
      for (int i = 0; i < STAMPS.length; i++) {
        STAMPS[i] = now + i;
      }
      return STAMPS[7];
    }
  }
  // spotless:on
}
