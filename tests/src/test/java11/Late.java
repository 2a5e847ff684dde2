import java.io.File;
import java.lang.management.ManagementFactory;

/** Waits until a recording has begun in the given file, prints its own age then, and works. */
public class Late {
  private static final int EMPTY_PROFILE_BYTES = 12;

  public static void main(String[] args) throws Exception {
    while (new File(args[0]).length() <= EMPTY_PROFILE_BYTES) {
      Thread.sleep(10);
    }
    System.out.println(ManagementFactory.getRuntimeMXBean().getUptime());
    Split.spend(200);
  }
}
