import java.util.concurrent.Semaphore;

/**
 * Allocates in the ways that the JVM's own sampler weighs wrongly. The line of each way makes as
 * many mebibytes as the argument says, apart from that of the quiet threads, which make 2 in all.
 */
public class Thrifty {
  static volatile Object litter;

  public static void main(String[] args) throws Exception {
    int mebibytes = Integer.parseInt(args[0]);
    Semaphore work = new Semaphore(0, true);
    Semaphore done = new Semaphore(0);
    for (int i = 0; i < 8; i++) {
      Thread quiet = new Thread(() -> serve(work, done, (2 << 20) / 64 / mebibytes / 8));
      quiet.setDaemon(true);
      quiet.start();
    }
    for (int round = 0; round < mebibytes; round++) {
      work.release(8);
      done.acquire(8);
      mix();
      for (int i = 0; i < 8; i++) {
        Thread brief = new Thread(Thrifty::brief);
        brief.start();
        brief.join();
      }
    }
  }

  static void serve(Semaphore work, Semaphore done, int objects) {
    while (true) {
      work.acquireUninterruptibly();
      for (int i = 0; i < objects; i++) {
        litter = new byte[48]; // quiet threads
      }
      done.release();
    }
  }

  static void brief() {
    for (int i = 0; i < 2 << 10; i++) {
      litter = new byte[48]; // brief threads
    }
  }

  static void mix() {
    for (int turn = 0; turn < 4; turn++) {
      for (int i = 0; i < 4 << 10; i++) {
        litter = new byte[48]; // between large ones
      }
      litter = new byte[(256 << 10) - 16]; // large ones
    }
  }
}
