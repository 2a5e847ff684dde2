import java.util.function.LongUnaryOperator;

/** Calls a method that C2 inlines by default, through a lambda, and prints one line. */
public class Scrambled {
  public static void main(String[] args) {
    LongUnaryOperator step = x -> scramble(x) + 1;
    long x = 1;
    for (int round = 0; round < 50_000; round++) {
      x = round(x, step);
    }
    System.out.println("done " + (x != 0));
  }

  private static long round(long x, LongUnaryOperator step) {
    for (int i = 0; i < 500; i++) {
      x = log(x); // the call
      x = step.applyAsLong(x);
    }
    return x;
  }

  /** HotSpot has an option of this name, which a directive has to get past. */
  private static long log(long x) {
    x ^= x << 13;
    x ^= x >>> 7;
    return x ^ x << 17;
  }

  private static long scramble(long x) {
    return (x ^ x >>> 31) * 0x9e3779b97f4a7c15L;
  }
}
