/** Calls brief methods for the given milliseconds. A test keeps those named slow interpreted. */
public class Crossing {
  private static long sum;

  public static void main(String[] args) {
    long end = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000;
    while (System.nanoTime() < end) {
      loop();
    }
  }

  static void loop() {
    for (int i = 0; i < 1000; i++) {
      sum += slow(i, sum) + slow(i, sum, 1, 2, 3, 4, 5, 6, 7, 8);
    }
  }

  static long slow(long a, long b) {
    return a + b;
  }

  /** It has more arguments than there are registers for. */
  static long slow(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
    return a + b + c + d + e + f + g + h + i + j;
  }
}
