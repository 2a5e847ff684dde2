import java.util.Scanner;

/**
 * Works in the way that its argument names until stdin ends, and prints "warm" once it has gone
 * round often enough to be compiled under -Xbatch. Each line on stdin moves the work of "requests".
 */
public class Busy {
  private static final long WARM_ROUNDS = 1_000_000;

  static volatile long rounds;
  static volatile boolean moved;
  static long divisor = 3;
  static long high = 0x7fffffffffffff00L;

  public static void main(String[] args) throws Exception {
    Runnable work =
        args[0].equals("loop") ? Loop::run : args[0].equals("caller") ? Caller::run : Requests::run;
    if (args[0].equals("virtual")) {
      Thread.class
          .getMethod("startVirtualThread", Runnable.class)
          .invoke(null, (Runnable) Loop::run);
    } else if (!args[0].equals("idle")) {
      new Thread(work, "worker").start();
    }
    while (!args[0].equals("idle") && rounds < WARM_ROUNDS) {
      Thread.sleep(10);
    }
    System.out.println("warm");
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine()) {
      moved = !moved;
    }
    System.exit(0);
  }

  /** One endless loop that inlines nothing. Its hot line must outweigh a volatile store. */
  static final class Loop {
    static void run() {
      for (long x = 1; ; rounds++) {
        long d = divisor;
        long k = high;
        x = (((((((((((x | k) / d) | k) / d) | k) / d) | k) / d) | k) / d) | k) / d; // loop
        divisor = x == 0 ? 5 : 3;
      }
    }
  }

  /** One endless loop, whose callee has no safepoint and so no debug record. */
  static final class Caller {
    static void run() {
      for (long x = 1; ; rounds++) {
        x = Callee.step(x);
        divisor = x == 0 ? 5 : 3;
      }
    }
  }

  static final class Callee {
    static long step(long x) {
      long d = divisor;
      long k = high;
      return (((((((((((x | k) / d) | k) / d) | k) / d) | k) / d) | k) / d) | k) / d; // callee
    }
  }

  /** An endless loop of short calls. */
  static final class Requests {
    static void run() {
      for (long x = 1; ; rounds += 20) {
        x = moved ? Handler.second(x) : Handler.first(x);
      }
    }
  }

  static final class Handler {
    static long first(long x) {
      long d = divisor;
      long k = high;
      for (int i = 0; i < 200; i++) {
        x = (((((((x | k) / d) | k) / d) | k) / d) | k) / d; // first
      }
      return x;
    }

    static long second(long x) {
      long d = divisor;
      long k = high;
      for (int i = 0; i < 200; i++) {
        x = (((((((x | k) / d) | k) / d) | k) / d) | k) / d; // second
      }
      return x;
    }
  }
}
