import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.Callable;

/** Works for the given milliseconds while one thread sleeps, one is blocked and one listens. */
public class Waiters {
  private static final Object LOCK = new Object();

  public static void main(String[] args) throws Exception {
    ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    synchronized (LOCK) {
      start(Waiters::sleep);
      start(Waiters::block);
      start(() -> listen(socket));
      Split.spend(Long.parseLong(args[0]));
      System.exit(0);
    }
  }

  private static void start(Callable<?> waiting) {
    new Thread(
            () -> {
              // CPU time that is not yet sampled must not be charged to the wait after it.
              Split.spend(20);
              try {
                waiting.call();
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            })
        .start();
  }

  private static Object sleep() throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
    return LOCK;
  }

  private static Object block() {
    synchronized (LOCK) {
      return LOCK;
    }
  }

  private static Object listen(ServerSocket socket) throws Exception {
    return socket.accept();
  }
}
