import java.nio.file.Files;
import java.nio.file.Path;

/** Each time that it reads a byte, loads and drops the class in a file 10,000 times. */
public class Unloading {
  public static void main(String[] args) throws Exception {
    byte[] bytes = Files.readAllBytes(Path.of(args[0]));
    for (int round = 0; System.in.read() >= 0; round++) {
      for (int i = 1; i <= 10_000; i++) {
        new Loader().define(bytes).getConstructor().newInstance();
        if (i % 500 == 0) {
          System.gc();
        }
      }
      System.out.println("round " + round);
    }
  }

  private static final class Loader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }
}
