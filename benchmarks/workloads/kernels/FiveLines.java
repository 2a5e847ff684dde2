/**
 * A fixed amount of work in five lines that take a fifth of the time each, for the benchmark of
 * {@code diff}. The argument multiplies the work of the marked line.
 */
public class FiveLines {
  private static final int ROUNDS = 400;
  private static final int STEPS = 200_000;

  public static void main(String[] args) {
    int times = Integer.parseInt(args[0]);
    long x = 1;
    for (int round = 0; round < ROUNDS; round++) {
      x = round(x, STEPS, STEPS * times);
    }
    System.out.println("checksum=" + x);
  }

  // spotless:off
  private static long round(long x, int steps, int marked) {
    for (int i = 0; i < steps; i++) { x = x * x + 1; }
    for (int i = 0; i < steps; i++) { x = x * x + 3; }
    for (int i = 0; i < marked; i++) { x = x * x + 5; } // marked
    for (int i = 0; i < steps; i++) { x = x * x + 7; }
    for (int i = 0; i < steps; i++) { x = x * x + 9; }
    return x;
  }
  // spotless:on
}
