import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Has three times as many virtual threads wait on one line as on another, for each of some kinds of
 * wait. They wait from before it says that it is ready until it is ended. Arguments: the kinds, and
 * the threads on each lesser line.
 */
public class Crowds {
  private static final BlockingQueue<Object> QUEUE = new LinkedBlockingQueue<>();
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final Object MONITOR = new Object();
  private static final LongAdder BEGUN = new LongAdder();
  private static final int MOST_SOCKETS = 25;

  private static ExecutorService[] executors;
  private static long started;

  public static void main(String[] args) throws Exception {
    int few = Integer.parseInt(args[1]);
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    ThreadFactory factory =
        (ThreadFactory)
            Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    // The JDK lists the threads of each of these in another place.
    executors =
        new ExecutorService[] {
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null),
          Executors.newCachedThreadPool(factory)
        };
    LOCK.lock();
    try (ServerSocket server =
        new ServerSocket(0, 8 * MOST_SOCKETS, InetAddress.getLoopbackAddress())) {
      synchronized (MONITOR) {
        for (String kind : args[0].split(",")) {
          int threads = kind.equals("socket") ? Math.min(few, MOST_SOCKETS) : few;
          for (int i = 0; i < 4 * threads; i++) {
            boolean more = i >= threads;
            start(factory, i / threads, () -> await(kind, more, server));
          }
        }
        while (BEGUN.sum() < started) {
          Thread.sleep(10);
        }
        System.out.println("ready");
        new CountDownLatch(1).await();
      }
    }
  }

  private static void start(ThreadFactory factory, int place, Callable<?> task) {
    started++;
    if (place < executors.length) {
      executors[place].submit(task);
    } else {
      factory.newThread(new FutureTask<>(task)).start();
    }
  }

  private static Object await(String kind, boolean more, ServerSocket server) throws Exception {
    BEGUN.increment();
    switch (kind) {
      case "sleep":
        return more ? sleepMore() : sleepLess();
      case "queue":
        return more ? takeMore() : takeLess();
      case "lock":
        return more ? lockMore() : lockLess();
      case "monitor":
        return more ? enterMore() : enterLess();
      default:
        try (Socket socket = new Socket(server.getInetAddress(), server.getLocalPort())) {
          return more ? readMore(socket) : readLess(socket);
        }
    }
  }

  static Object sleepMore() throws InterruptedException {
    Thread.sleep(600_000); // more sleep
    return null;
  }

  static Object sleepLess() throws InterruptedException {
    Thread.sleep(600_000); // less sleep
    return null;
  }

  static Object takeMore() throws InterruptedException {
    return QUEUE.take(); // more queue
  }

  static Object takeLess() throws InterruptedException {
    return QUEUE.take(); // less queue
  }

  static Object lockMore() {
    LOCK.lock(); // more lock
    return null;
  }

  static Object lockLess() {
    LOCK.lock(); // less lock
    return null;
  }

  static Object enterMore() {
    synchronized (MONITOR) { // more monitor
      return null;
    }
  }

  static Object enterLess() {
    synchronized (MONITOR) { // less monitor
      return null;
    }
  }

  static int readMore(Socket socket) throws IOException {
    return socket.getInputStream().read(); // more socket
  }

  static int readLess(Socket socket) throws IOException {
    return socket.getInputStream().read(); // less socket
  }
}
