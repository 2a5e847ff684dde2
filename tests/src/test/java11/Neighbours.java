import java.util.concurrent.CountDownLatch;

/**
 * Computes on one line, and allocates on another, deep in a stack and beside threads that only
 * wait. So the samplers of the other events have much to do. The argument is the rounds.
 */
public class Neighbours {
  private static final CountDownLatch END = new CountDownLatch(1);
  private static long state = 1;
  static volatile Object kept;

  public static void main(String[] args) {
    for (int i = 0; i < 100; i++) {
      new Thread(() -> descend(100, Neighbours::await)).start();
    }
    descend(100, () -> work(Integer.parseInt(args[0])));
    END.countDown();
  }

  private static void descend(int depth, Runnable then) {
    if (depth == 0) {
      then.run();
    } else {
      descend(depth - 1, then);
    }
  }

  private static void await() {
    try {
      END.await(); // waits
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void work(int rounds) {
    for (int round = 0; round < rounds; round++) {
      state = compute(state, 200_000 + round % 97 * 1000);
      allocate();
    }
  }

  private static long compute(long x, long steps) {
    for (long left = steps; left > 0; left -= 1 + (x >>> 63)) {
      x = (x ^ x >>> 29) * 0x9E3779B97F4A7C15L + 1;
    }
    return x;
  }

  private static void allocate() {
    for (int i = 0; i < 16_000; i++) {
      kept = new byte[48]; // allocates
    }
  }
}
