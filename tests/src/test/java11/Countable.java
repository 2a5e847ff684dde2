import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntUnaryOperator;

/**
 * Each "runs" comment is what a person counts by hand. The program ends in the middle of a call.
 */
public final class Countable {
  static long sink;

  // The line breaks are what is being tested.
  // spotless:off
  static final int[] TABLE = new int[3]; // runs 1

  static {
    for (int i = 0; i < TABLE.length; i++) { // runs 4
      TABLE[i] = i; // runs 3
    }
  }

  static void loops() {
    for (int i = 0; i < 10; i++) { // runs 11
      for (int j = 0; j < i; j++) { // runs 52
        if (j == 7) { // runs 44
          break; // runs 2
        }
        if (j % 2 == 0) { // runs 42
          continue; // runs 24
        }
        sink++; // runs 18
      }
    }
    int n = 0; // runs 1
    while (n < 5) { // runs 6
      n++; // runs 5
    }
    do {
      n--; // runs 5
    } while (n > 0); // runs 5
    for (int i = 0; i < 7; i++) sink++; // runs 8
    for (int value : TABLE) { // runs 4
      sink += value; // runs 3
    }
    for (String word : List.of("a", "b")) { // runs 3
      sink += word.length(); // runs 2
    }
    outer:
    for (int i = 0; i < 9; i++) { // runs 3
      while (true) {
        if (i == 2) { // runs 3
          break outer; // runs 1
        }
        sink++; // runs 2
        continue outer;
      }
    }
  }

  static int startsWithLoop(int n) {
    while (n > 0) { // runs 9
      n--; // runs 7
    }
    return n; // runs 2
  }

  static void switches(int i) {
    switch (i % 4) { // runs 10
      case 0:
        sink++; // runs 3
        // fall through
      case 1:
        sink++; // runs 6
        break; // runs 6
      case 2:
        return; // runs 2
      default:
        sink--; // runs 2
    }
    switch (i == 0 ? "first" : "later") { // runs 8
      case "first":
        sink++; // runs 1
        break;
      case "never":
        sink++; // runs 0
        break;
      default:
        sink--; // runs 7
    }
  }

  static int ternaries(int i) {
    int a = i < 3 ? 1 : 2; // runs 10
    int b = i < 4 // runs 10
        ? Math.abs(i) // runs 4
        : Math.abs(-i); // runs 6
    sink += Math.max( // runs 10
        twice(a), // runs 10
        twice(b)); // runs 10
    sink += new StringBuilder(i < 2 && a == 1 || i == 9 ? "x" : "yy").length(); // runs 10
    return a + b; // runs 10
  }

  static int twice(int i) {
    return 2 * i; // runs 20
  }

  static int finallies(int i) {
    try {
      if (i == 0) { // runs 6
        return 0; // runs 1
      }
      mayThrow(i); // runs 5
      sink++; // runs 3
    } finally {
      sink += 2; // runs 6
    }
    return 1; // runs 3
  }

  static void mayThrow(int i) {
    if (i % 2 == 0) { // runs 5
      throw new IllegalStateException(); // runs 2
    }
  }

  static int implicit(int[] array, int i, Object text) {
    int a = array[i % 4]; // runs 12
    int b = 6 / a; // runs 9
    int c = ((String) text).length(); // runs 6
    return b + c; // runs 2
  }

  static void exceptions() {
    for (int i = 0; i < 6; i++) {
      try {
        finallies(i); // runs 6
        sink++; // runs 4
      } catch (IllegalStateException e) { // runs 2
        sink--; // runs 2
      }
    }
    for (int i = 0; i < 12; i++) {
      try {
        implicit(TABLE, i, i < 4 ? "text" : i < 8 ? null : (Object) i); // runs 12
      } catch (ArithmeticException | ClassCastException e) {
        sink++; // runs 5
      } catch (RuntimeException e) {
        sink++; // runs 5
      }
    }
    for (int i = 0; i < 100_000; i++) {
      try {
        int value = TABLE[i & 3]; // runs 100000
        sink += value; // runs 75000
      } catch (ArrayIndexOutOfBoundsException e) {
        sink--; // runs 25000
      }
    }
    try (StringReader reader = new StringReader("")) {
      sink += reader.hashCode(); // runs 1
    }
  }

  static void handlersOnOneLine(int i) {
    try {
      sink += 1 / i; // runs 10
    } catch (ArithmeticException e) { sink--; } // runs 1
    try { sink += 1 / (i % 5); } // runs 10
    catch (IllegalStateException e) { sink++; } // runs 0
    catch (ArithmeticException e) { sink--; } // runs 2
    try {
      try {
        sink += 1 / i; // runs 10
      } finally { sink--; } // runs 10
    } catch (ArithmeticException e) {
      sink++; // runs 1
    }
  }

  static void codeThatTheCompilerAdds(Thread.State state) {
    switch (state) { // runs 10
      case NEW:
        sink++; // runs 10
        break;
      default:
        sink--; // runs 0
    }
    new Runnable() { // runs 10
      int step = 1; // runs 10

      @Override
      public void run() {
        sink += step; // runs 10
      }
    }.run();
  }

  static volatile int spinning;

  static void spinForever() {
    long x = 1; // runs 1
    while (true) {
      x += x >> 3;
      spinning |= 1;
    }
  }

  static void spinUntilNever() {
    long x = 1; // runs 1
    while (spinning >= 0) {
      x += x >> 3;
      spinning |= 2;
    }
    sink += x; // runs 0
  }

  static class Base {
    int field = 1; // runs 4

    Base(int size) {
      sink += 10 / size; // runs 4
      field++; // runs 3
    }
  }

  static final class Derived extends Base {
    Derived(int[] sizes, int i) {
      super(i < 0 ? new Base(1).field : sizes[i]); // runs 4
      field += sizes[i + 1]; // runs 2
      field++; // runs 0
    }
  }

  static void constructors() {
    for (int i : new int[] {0, 2, 5}) {
      try {
        new Derived(TABLE, i); // runs 3
      } catch (RuntimeException e) {
        sink++; // runs 3
      }
    }
    try {
      new Derived(null, -1); // runs 1
    } catch (NullPointerException e) {
      sink++; // runs 1
    }
  }

  static void lambdas() {
    IntUnaryOperator next = // runs 1
        x -> {
          return x + 1; // runs 4
        };
    for (int i = 0; i < 4; i++) {
      sink += next.applyAsInt(i); // runs 4
    }
  }

  static void locked(Object lock, int i) {
    synchronized (lock) { // runs 50000
      sink += TABLE[i % 1000 == 0 ? 3 : 0]; // runs 50000
      sink++; // runs 49950
    }
  }

  static long spin(int times) {
    long sum = 0;
    for (int i = 0; i < times; i++) { // runs 16000008
      sum += i ^ sum >> 3; // runs 16000000
    }
    return sum; // runs 8
  }

  static void waitForever(CountDownLatch waiting) {
    try {
      waiting.countDown(); // runs 1
      new CountDownLatch(1).await(); // runs 1
      sink++; // runs 0
    } catch (InterruptedException e) {
      sink--; // runs 0
    }
  }

  static void leave() {
    System.exit(0); // runs 1
    sink++; // runs 0
  }
  // spotless:on

  public static void main(String[] args) throws InterruptedException {
    CountDownLatch waiting = new CountDownLatch(1);
    new Thread(() -> waitForever(waiting)).start();
    loops();
    startsWithLoop(3);
    startsWithLoop(4);
    for (int i = 0; i < 10; i++) {
      switches(i);
      ternaries(i);
      handlersOnOneLine(i);
      codeThatTheCompilerAdds(Thread.State.NEW);
    }
    exceptions();
    constructors();
    lambdas();
    for (int i = 0; i < 50_000; i++) {
      try {
        locked(TABLE, i);
      } catch (ArrayIndexOutOfBoundsException e) {
        sink++; // runs 50
      }
    }
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      threads.add(new Thread(() -> spin(2_000_000)));
      threads.get(i).start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    waiting.await();
    new Thread(Countable::spinForever).start();
    new Thread(Countable::spinUntilNever).start();
    while (spinning != 3) {
      Thread.sleep(1);
    }
    leave(); // runs 1
    sink++; // runs 0
  }
}
