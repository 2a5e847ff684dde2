import java.util.concurrent.Phaser;

/** Has the given number of threads alive at once. */
public class Crowd {
  public static void main(String[] args) {
    int threads = Integer.parseInt(args[0]);
    Phaser all = new Phaser(threads + 1);
    Runnable member = all::arriveAndAwaitAdvance;
    Split.spend(100);
    for (int i = 0; i < threads; i++) {
      new Thread(member).start();
    }
    member.run();
  }
}
