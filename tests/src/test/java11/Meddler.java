/** Interrupts every other thread now and then, as some test runners do. */
public class Meddler {
  public static void main(String[] args) {
    for (int round = 0; round < 3; round++) {
      Split.spend(100);
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread != Thread.currentThread()) {
          thread.interrupt();
        }
      }
    }
    afterwards();
  }

  private static void afterwards() {
    Split.spend(200);
  }
}
