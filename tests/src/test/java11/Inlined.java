/** Has a call for each thing that C2 can make of one. A line's comment names it for the tests. */
public class Inlined {
  interface Shape {
    long area(long x);
  }

  static final class Square implements Shape {
    @Override
    public long area(long x) {
      return x + x / (x >>> 40 | 3);
    }
  }

  static final class Ring implements Shape {
    @Override
    public long area(long x) {
      return x + x / (x >>> 41 | 5);
    }
  }

  static final class Star implements Shape {
    @Override
    public long area(long x) {
      return x + x / (x >>> 42 | 7);
    }
  }

  static final Shape[] TWO = {new Square(), new Ring()};
  static final Shape[] THREE = {new Square(), new Ring(), new Star()};
  static long sink;

  public static void main(String[] arguments) {
    for (int phase = 0; phase < 5; phase++) {
      surprise(phase);
    }
    Shape lambda = y -> y + y / (y >>> 43 | 9);
    long x = 1;
    for (int i = 0; i < 40_000; i++) {
      x = work(x, i, lambda);
    }
    sink = spin(x, Long.parseLong(arguments[0]), lambda);
  }

  static void surprise(int phase) {
    // A busy compiler raises its thresholds many times over, and only a sampled method is listed.
    for (int i = 0; i < 4_000_000; i++) {
      sink += fickle(phase, i);
    }
  }

  static long fickle(int p, long x) {
    return p == 1 ? x / 3 : p == 2 ? x / 5 : p == 3 ? x / 7 : p == 4 ? x / 9 : x; // fickle
  }

  static long spin(long start, long rounds, Shape lambda) {
    long x = start;
    for (long i = 0; i < rounds; i++) {
      x = work(x, (int) i, lambda); // loop
    }
    return x;
  }

  static long work(long start, int i, Shape lambda) {
    long x = small(start); // small
    x = big(x); // big
    x = TWO[i & 1].area(x); // two
    x = THREE[i % 3].area(x); // three
    x += (long) Math.sqrt((double) (x >>> 1)); // intrinsic
    return lambda.area(x); // lambda
  }

  static long small(long x) {
    return tiny(x) + x / (x >>> 44 | 11); // nested
  }

  static long tiny(long x) {
    return x * 0x9E3779B97F4A7C15L + 1;
  }

  static long big(long start) {
    long x = start;
    x += x / (x >>> 45 | 13) + x / (x >>> 46 | 15) + x / (x >>> 47 | 17);
    x ^= x / (x >>> 48 | 19) + x / (x >>> 49 | 21) + x / (x >>> 50 | 23);
    x -= x / (x >>> 51 | 25) + x / (x >>> 52 | 27) + x / (x >>> 53 | 29);
    return x;
  }
}
