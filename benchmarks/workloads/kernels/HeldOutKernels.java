import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;

/**
 * Kernels that are held out from tuning. If you work on attribution, do not read on, and do not
 * profile this program but through the accuracy benchmark: its score is only worth having while
 * nobody has fitted a rule to it.
 *
 * <p>A line's share of its kernel's time is the number in its trailing "cost" comment. A kernel is
 * either one dependency chain of equal steps, behind which its calls and branches hide, or the same
 * piece of work repeated a different number of times on each line. Operands and repeat counts come
 * from non-final statics so that the JIT cannot fold them.
 *
 * <p>Usage: {@code java HeldOutKernels [milliseconds per kernel] [passes]}.
 */
@SuppressWarnings("OperatorPrecedence")
public class HeldOutKernels {
  static final int STEPS = 4096;
  static long golden = 0x9e3779b97f4a7c15L;
  static double rate = 0.75;
  static int one = 1;
  static long sink;

  // The line breaks are the ground truth.
  // spotless:off
  /** The same vectorized reduction, over parts of different lengths. */
  static final class DotProducts {
    static long run(long x) {
      int[] a = Data.FEATURES, b = Data.WEIGHTS;
      int n = a.length / 6, title = 0, body = 0, links = 0;
      for (int i = 0; i < n; i++) title += a[i] * b[i]; // cost 1
      for (int i = n; i < 4 * n; i++) body += a[i] * b[i]; // cost 3
      for (int i = 4 * n; i < 6 * n; i++) links += a[i] * b[i]; // cost 2
      return title ^ body ^ links;
    }
  }

  /** Each probe of a Bloom filter is a store to a cache line that the core does not hold. */
  static final class BloomInserts {
    static long run(long x) {
      byte[] cells = Data.FILTER;
      long h = Data.dice, k = golden;
      for (int i = 0; i < STEPS / 4; i++) {
        cells[(int) ((h = h * k + 1) >>> 42)] = 1; cells[(int) ((h = h * k + 1) >>> 42)] = 1; // cost 2
        cells[(int) ((h = h * k + 1) >>> 42)] = 1; cells[(int) ((h = h * k + 1) >>> 42)] = 1; cells[(int) ((h = h * k + 1) >>> 42)] = 1; cells[(int) ((h = h * k + 1) >>> 42)] = 1; // cost 4
        cells[(int) ((h = h * k + 1) >>> 42)] = 1; // cost 1
      }
      Data.dice = h;
      return x;
    }
  }

  /**
   * The calls are the work: every site sees three tiny rules, too many to inline. The rule seldom
   * changes, or the first line alone would pay for the wrong guess of the target.
   */
  static final class RuleCalls {
    static long run(long x) {
      for (Data.Rule rule : Data.RULES) {
        for (int i = 0; i < STEPS / 8; i++) {
          x = rule.apply(rule.apply(x)); // cost 2
          x = rule.apply(x); // cost 1
          x = rule.apply(rule.apply(rule.apply(x))); // cost 3
        }
      }
      return x;
    }
  }

  /** One loop pushes equal cells on an immutable list, which escapes. */
  static final class ListPushes {
    static long run(long x) {
      Data.Link list = null;
      for (int i = 0; i < STEPS / 8; i++) {
        list = new Data.Link(x, new Data.Link(x, new Data.Link(x, new Data.Link(x, list)))); // cost 4
        list = new Data.Link(x, list); // cost 1
        list = new Data.Link(x, new Data.Link(x, list)); // cost 2
      }
      Data.kept = list;
      return x + 1;
    }
  }

  /** A step is one byte of a table-driven CRC. A cost is the line's bytes in a packet. */
  static final class PacketChecksums {
    static long run(long seed) {
      int[] table = Data.CRC_TABLE;
      byte[] in = Data.PACKETS;
      int crc = (int) seed, at = 0, records = 3 * one, length = 4 * one;
      while (at < in.length) {
        crc = table[(crc ^ in[at++]) & 255] ^ crc >>> 8; crc = table[(crc ^ in[at++]) & 255] ^ crc >>> 8; // cost 2
        for (int record = 0; record < records; record++) {
          crc = table[(crc ^ in[at++]) & 255] ^ crc >>> 8; crc = table[(crc ^ in[at++]) & 255] ^ crc >>> 8; // cost 6
          for (int i = 0; i < length; i++) {
            crc = table[(crc ^ in[at++]) & 255] ^ crc >>> 8; // cost 12
          }
          crc = table[(crc ^ in[at++]) & 255] ^ crc >>> 8; // cost 3
        }
      }
      return crc;
    }
  }

  /** Kahan's summation, in which each addition or subtraction waits for the one before. */
  static final class CompensatedSum {
    static long run(long seed) {
      double sum = seed & 7, lost = 0;
      for (double value : Data.READINGS) {
        double corrected = value - lost; // cost 1
        double next = sum + corrected; // cost 1
        lost = (next - sum) - corrected; // cost 2
        sum = next;
      }
      return (long) sum;
    }
  }

  /** A step follows a random edge of a graph that is larger than a core's own caches. */
  static final class GraphWalk {
    static long run(long x) {
      Data.Vertex v = Data.walker;
      long dice = Data.dice;
      for (int i = 0; i < STEPS / 16; i++) {
        dice = dice * golden + 1;
        int turns = (int) (dice >>> 32);
        v = v.edges[turns & 3].edges[turns >> 2 & 3]; // cost 2
        v = v.edges[turns >> 4 & 3].edges[turns >> 6 & 3].edges[turns >> 8 & 3].edges[turns >> 10 & 3]; // cost 4
        v = v.edges[turns >> 12 & 3]; // cost 1
      }
      Data.walker = v;
      Data.dice = dice;
      return x;
    }
  }

  /**
   * A step applies a rate and rounds. A cost is the line's steps in eight entries. Each line has
   * its own operand, so that the JIT cannot merge them.
   */
  static final class LedgerEntries {
    static long run(long seed) {
      double x = seed & 1023, f = rate, g = f / 2, h = f / 3, j = f / 4, fee = 1000 * f;
      for (Data.Entry entry : Data.LEDGER) {
        switch (entry) {
          case VOID:
            continue;
          case SALE:
            x = Math.rint(x * f + fee); // cost 4
            break;
          case REFUND:
            x = Math.rint(Math.rint(Math.rint(Math.rint(x * g + fee) * g + fee) * g + fee) * g + fee); // cost 8
            break;
          case TRANSFER:
            x = Math.rint(Math.rint(x * h + fee) * h + fee); // cost 2
            break;
        }
        x = Math.rint(x * j + fee); // cost 7
      }
      return (long) x;
    }
  }

  /** A stream folds its values into a hash, through a lambda and its helpers. */
  static final class StreamFold {
    static long absorb(long h, long v, long k) {
      h = (h ^ v) * k; h = (h ^ v) * k; // cost 4
      return h;
    }

    static long finish(long h, long v, long k) {
      h = absorb(h, v, k);
      h = (h ^ v) * k; h = (h ^ v) * k; h = (h ^ v) * k; h = (h ^ v) * k; h = (h ^ v) * k; // cost 5
      return h;
    }

    static long run(long seed) {
      long k = golden;
      return Arrays.stream(Data.IDS).reduce(seed, (h, v) -> {
        h = absorb(h, v, k);
        h = (h ^ v) * k; h = (h ^ v) * k; h = (h ^ v) * k; // cost 3
        return finish(h, v, k);
      });
    }
  }

  /** Equal atomic additions, none of which can overlap another. */
  static final class AtomicCounters {
    static long run(long x) {
      AtomicLong requests = Data.REQUESTS, bytes = Data.BYTES;
      for (int i = 0; i < STEPS / 4; i++) {
        x += requests.getAndAdd(x); // cost 1
        x += bytes.getAndAdd(x); x += requests.getAndAdd(x); // cost 2
        x += bytes.getAndAdd(x); x += requests.getAndAdd(x); x += bytes.getAndAdd(x); // cost 3
      }
      return x;
    }
  }

  /** A step looks up the next word. The cycle's length is prime, so each line sees every word. */
  static final class MapLookups {
    static long run(long x) {
      Map<String, String> next = Data.SUCCESSORS;
      String word = Data.word;
      for (int i = 0; i < STEPS / 4; i++) {
        word = next.get(next.get(next.get(word))); // cost 3
        word = next.get(next.get(word)); // cost 2
        word = next.get(word); // cost 1
      }
      Data.word = word;
      return x;
    }
  }

  /** A step reads the field that the step before wrote, by a reference that the JIT cannot match. */
  static final class CellUpdates {
    static long run(long x) {
      Data.Cell c = Data.cell;
      double f = rate;
      for (int i = 0; i < STEPS / 4; i++) {
        c = c.next; c.value = c.input.value * f + c.bias; // cost 1
        c = c.next; c.value = c.input.value * f + c.bias; c = c.next; c.value = c.input.value * f + c.bias; c = c.next; c.value = c.input.value * f + c.bias; // cost 3
        c = c.next; c.value = c.input.value * f + c.bias; c = c.next; c.value = c.input.value * f + c.bias; // cost 2
      }
      Data.cell = c;
      return x;
    }
  }
  // spotless:on

  /** Outside every kernel, so that code in here is charged to the line that calls it. */
  static final class Data {
    enum Entry {
      VOID,
      SALE,
      REFUND,
      TRANSFER
    }

    abstract static class Rule {
      abstract long apply(long x);
    }

    static final class Raise extends Rule {
      @Override
      long apply(long x) {
        return x + 3;
      }
    }

    static final class Lower extends Rule {
      @Override
      long apply(long x) {
        return x - 7;
      }
    }

    static final class Toggle extends Rule {
      @Override
      long apply(long x) {
        return x ^ 5;
      }
    }

    static final class Link {
      final long value;
      final Link rest;

      Link(long value, Link rest) {
        this.value = value;
        this.rest = rest;
      }
    }

    static final class Vertex {
      final Vertex[] edges = new Vertex[4];
    }

    static final class Cell {
      Cell next;
      Cell input;
      double bias = rate;
      double value;
    }

    static final int[] FEATURES = new Random(0).ints(6 * 6144).toArray();
    static final int[] WEIGHTS = new Random(1).ints(FEATURES.length).toArray();
    static final long[] IDS = new Random(2).longs(2048).toArray();
    static final double[] READINGS = new Random(3).doubles(STEPS).toArray();
    static final byte[] FILTER = new byte[1 << 22];
    static final int[] CRC_TABLE = new int[256];
    static final byte[] PACKETS = new byte[23 * 256];
    static final Entry[] LEDGER = new Entry[2048];
    static final Rule[] RULES = {new Raise(), new Lower(), new Toggle()};
    static final AtomicLong REQUESTS = new AtomicLong();
    static final AtomicLong BYTES = new AtomicLong();
    static final Map<String, String> SUCCESSORS = new HashMap<>();
    static long dice;
    static Link kept;
    static Vertex walker;
    static Cell cell;
    static String word;

    static void fill() {
      Random random = new Random(4);
      random.nextBytes(PACKETS);
      Arrays.setAll(CRC_TABLE, Data::crcOfByte);
      int[] kinds = {1, 2, 1, 0, 3, 1, 1, 2};
      Arrays.setAll(LEDGER, i -> Entry.values()[kinds[i % kinds.length]]);
      fillGraph(random);
      fillWords(random);
      fillCells();
    }

    private static int crcOfByte(int value) {
      int crc = value;
      for (int bit = 0; bit < 8; bit++) {
        crc = crc >>> 1 ^ -(crc & 1) & 0xedb88320;
      }
      return crc;
    }

    /** Four random cycles through all vertices, so that each is visited equally often. */
    private static void fillGraph(Random random) {
      List<Vertex> vertices = new ArrayList<>();
      for (int i = 0; i < 1 << 16; i++) {
        vertices.add(new Vertex());
      }
      for (int edge = 0; edge < 4; edge++) {
        Collections.shuffle(vertices, random);
        for (int i = 0; i < vertices.size(); i++) {
          vertices.get(i).edges[edge] = vertices.get((i + 1) % vertices.size());
        }
      }
      walker = vertices.get(0);
    }

    private static void fillWords(Random random) {
      String[] words = new String[4093];
      Arrays.setAll(words, i -> Long.toHexString(random.nextLong()));
      for (int i = 0; i < words.length; i++) {
        SUCCESSORS.put(words[i], words[(i + 1) % words.length]);
      }
      word = words[0];
    }

    private static void fillCells() {
      Cell[] ring = new Cell[251];
      Arrays.setAll(ring, i -> new Cell());
      for (int i = 0; i < ring.length; i++) {
        ring[i].next = ring[(i + 1) % ring.length];
        ring[i].next.input = ring[i];
      }
      cell = ring[0];
    }
  }

  public static void main(String[] args) {
    long nanos = (args.length > 0 ? Long.parseLong(args[0]) : 1500) * 1_000_000;
    int passes = args.length > 1 ? Integer.parseInt(args[1]) : 1;
    Data.fill();
    LongUnaryOperator[] kernels = {
      DotProducts::run,
      BloomInserts::run,
      RuleCalls::run,
      ListPushes::run,
      PacketChecksums::run,
      CompensatedSum::run,
      GraphWalk::run,
      LedgerEntries::run,
      StreamFold::run,
      AtomicCounters::run,
      MapLookups::run,
      CellUpdates::run
    };
    for (int pass = 1; pass <= passes; pass++) {
      for (LongUnaryOperator kernel : kernels) {
        long end = System.nanoTime() + nanos;
        while (System.nanoTime() < end) {
          sink += kernel.applyAsLong(sink);
        }
      }
      System.out.println("pass " + pass);
    }
  }
}
