import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Its own agent. After each of two lines on stdin, it swaps its work for a file's, and ends. */
public final class HotSwap {
  private static final CompletableFuture<Instrumentation> JVM = new CompletableFuture<>();

  private HotSwap() {}

  public static void premain(String options, Instrumentation instrumentation) {
    JVM.complete(instrumentation);
  }

  public static void main(String[] args) throws Exception {
    long state = workUntilALine(1);
    JVM.get()
        .redefineClasses(new ClassDefinition(Work.class, Files.readAllBytes(Path.of(args[0]))));
    state = workUntilALine(state);
    for (int round = 0; round < 2000; round++) {
      state = Work.spin(state);
    }
    System.out.println(state != 0);
  }

  private static long workUntilALine(long seed) throws IOException {
    long state = seed;
    while (System.in.available() == 0) {
      state = Work.spin(state);
    }
    return state + System.in.read();
  }

  static final class Work {
    private Work() {}

    static long spin(long seed) {
      long state = seed;
      for (int i = 0; i < 100_000; i++) {
        state = (state ^ state >>> 29) * 0x9E3779B97F4A7C15L + i;
      }
      return state | 1;
    }
  }
}
