/**
 * Five lines of like work, for the benchmark of {@code diff}. The arguments are the steps of the
 * marked line and of each other one, in thousands. A third is the milliseconds to run for, in place
 * of a fixed number of rounds.
 */
public class FiveLines {
  private static final int ROUNDS = 200;

  public static void main(String[] args) {
    int marked = 1000 * Integer.parseInt(args[0]);
    int steps = 1000 * Integer.parseInt(args[1]);
    long nanos = args.length > 2 ? 1_000_000 * Long.parseLong(args[2]) : 0;
    long start = System.nanoTime();
    long x = 1;
    for (int done = 0; nanos > 0 ? System.nanoTime() - start < nanos : done < ROUNDS; done++) {
      x = round(x, steps, marked);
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
