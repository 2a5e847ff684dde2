import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.function.Supplier;

/** Works for the counters in the way that its argument names. */
public final class Tallied {
  static volatile long rounds;

  public static void main(String[] args) throws Exception {
    if (args[0].equals("virtual")) {
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < 20_000; i++) {
        Runnable work = Work::yielding;
        threads.add(
            (Thread)
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, work));
      }
      for (Thread thread : threads) {
        thread.join();
      }
    } else if (args[0].equals("long")) {
      rounds = Work.sum(Long.parseLong(args[1]));
    } else {
      serve();
    }
  }

  /** Answers each line on stdin by saying whether any counter moves while it works. */
  private static void serve() throws Exception {
    Thread worker = new Thread(Endless::run);
    worker.setDaemon(true);
    worker.start();
    System.out.println("serving");
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine()) {
      awaitRounds();
      long[][] before = counters();
      awaitRounds();
      System.out.println(Arrays.deepEquals(before, counters()) ? "still" : "counting");
    }
  }

  private static void awaitRounds() throws InterruptedException {
    for (long until = rounds + 10; rounds < until; ) {
      Thread.sleep(1);
    }
  }

  private static long[][] counters() throws Exception {
    String name =
        Files.readString(Path.of("loaded"))
            .replaceFirst("(?s).*(java.lang.\\$HotlineCells\\w+) .*", "$1");
    Object cells = Class.forName(name).getMethod("access").invoke(null);
    return (long[][]) ((Supplier<?>) cells).get();
  }

  static final class Endless {
    static void run() {
      while (true) {
        rounds += Work.sum(2000) == 0 ? 2 : 1;
        Cold.call();
      }
    }
  }

  static final class Cold {
    static void call() {}
  }

  static final class Work {
    static long sum(long times) {
      long sum = 1;
      for (long i = 0; i < times; i++) {
        sum += i ^ sum >> 3; // summed
      }
      return sum;
    }

    static void yielding() {
      for (int i = 0; i < 3; i++) {
        Thread.yield(); // yielded
      }
    }
  }
}
