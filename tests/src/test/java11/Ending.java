import java.io.File;
import java.lang.reflect.Field;

/** Works, and then ends in the way that its argument names. */
public class Ending {
  public static void main(String[] args) throws Exception {
    Split.spend(300);
    switch (args[0]) {
      case "exit":
        System.exit(3);
        break;
      case "throw":
        throw new IllegalStateException("on purpose");
      case "wait":
        System.out.println("waiting");
        Thread.sleep(Long.MAX_VALUE);
        break;
      case "clean":
        clean(new File(args[1]));
        break;
      case "move":
        System.out.println(new File(args[1]).renameTo(new File("moved")) ? "gone" : "still there");
        break;
      case "crash":
        System.in.read();
        crash();
        break;
      default:
        break;
    }
  }

  /** Removes a directory, as a build does, and works on. */
  private static void clean(File directory) {
    for (File file : directory.listFiles()) {
      file.delete();
    }
    directory.delete();
    Split.spend(100);
    System.out.println(directory.exists() ? "still there" : "gone");
  }

  private static void crash() throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe.getMethod("putAddress", long.class, long.class).invoke(instance.get(null), 0L, 0L);
  }
}
