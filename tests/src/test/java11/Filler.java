import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Fills the temporary directory, which has to be a small mount. It works before stdin ends, and
 * after.
 */
public class Filler {
  public static void main(String[] args) throws IOException {
    File file = new File(System.getProperty("java.io.tmpdir"), "filler");
    if (file.getParentFile().getTotalSpace() > 64 << 20) {
      throw new IllegalStateException("this is a real disk");
    }
    try (OutputStream out = new FileOutputStream(file)) {
      while (true) {
        out.write(new byte[4096]);
      }
    } catch (IOException e) {
      System.out.println("full");
    }
    Split.spend(600);
    System.in.read();
    afterwards();
  }

  private static void afterwards() {
    Split.spend(200);
  }
}
