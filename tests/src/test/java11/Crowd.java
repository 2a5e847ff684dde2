import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Has so many threads alive and so many files open at once. It works before stdin ends, and after.
 */
public class Crowd {
  public static void main(String[] args) throws IOException {
    Split.spend(100);
    Semaphore never = new Semaphore(0);
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      Thread member = new Thread(never::acquireUninterruptibly);
      member.setDaemon(true);
      member.start();
    }
    List<FileInputStream> files = new ArrayList<>();
    while (files.size() < Integer.parseInt(args[1])) {
      files.add(new FileInputStream("/dev/null"));
    }
    System.in.read();
    afterwards();
    System.out.println("opened " + files.size());
  }

  private static void afterwards() {
    Split.spend(400);
  }
}
