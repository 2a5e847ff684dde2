import java.util.concurrent.Phaser;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Deadlocks two threads on monitors and two on locks. Meanwhile main waits long for a monitor, and
 * prints for how long by its own clock. With an argument it then stays.
 */
public class Deadlock {
  private static final Phaser ALL_HOLD = new Phaser(6);

  public static void main(String[] args) throws Exception {
    Lock one = new ReentrantLock();
    Lock other = new ReentrantLock();
    Object held = new Object();
    start(() -> enter(one, other));
    start(() -> enter(other, one));
    start(() -> lock(one, other));
    start(() -> lock(other, one));
    start(() -> hold(held));
    ALL_HOLD.arriveAndAwaitAdvance();
    System.out.println("ready");
    if (args.length > 0) {
      Thread.currentThread().join();
    }
    long start = System.nanoTime();
    synchronized (held) { // ends
      System.out.println(System.nanoTime() - start);
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  static void enter(Object first, Object second) {
    synchronized (first) {
      ALL_HOLD.arriveAndAwaitAdvance();
      synchronized (second) { // on monitors
        System.out.println("no deadlock");
      }
    }
  }

  static void lock(Lock first, Lock second) {
    first.lock();
    ALL_HOLD.arriveAndAwaitAdvance();
    second.lock(); // on locks
  }

  static void hold(Object monitor) {
    synchronized (monitor) {
      ALL_HOLD.arriveAndAwaitAdvance();
      try {
        Thread.sleep(1800);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
