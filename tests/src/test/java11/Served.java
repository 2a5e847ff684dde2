import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/** For each number on stdin, makes that many requests on each of four threads. */
public class Served {
  static volatile long sink;

  public static void main(String[] arguments) throws Exception {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      int requests = Integer.parseInt(line);
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        threads.add(new Thread(() -> ask(new Proxy(), requests)));
        threads.get(i).start();
      }
      for (Thread thread : threads) {
        thread.join();
      }
      System.out.println(
          "served "
              + line
              + " to "
              + Handler.class.getMethod("handle", int.class).getParameters()[0].getName());
    }
  }

  static void ask(IntToLongFunction handler, int requests) {
    for (int i = 0; i < requests; i++) {
      try {
        sink = handler.applyAsLong(i);
      } catch (IllegalStateException e) {
        sink = 0;
      }
    }
  }

  public static class Handler {
    public long handle(int request) {
      return handle(request, 2);
    }

    long handle(long value, int depth) {
      if (depth > 0) {
        synchronized (this) {
          return handle(value, depth - 1) + 1;
        }
      } else if (value % 100 == 7) {
        throw new IllegalStateException();
      }
      long mixed = value;
      for (int i = 0; i < 2000; i++) {
        mixed = mixed / (i | 3) + value * 1_000_003; // slow
        mixed ^= i;
      }
      return mixed;
    }
  }

  static class Proxy extends Handler implements IntToLongFunction {
    @Override
    public long handle(int request) {
      return super.handle(request);
    }

    @Override
    public long applyAsLong(int request) {
      return handle(request);
    }
  }
}
