/**
 * Works, and fills the heap. It then dies of that, or holds on for some milliseconds and recovers.
 */
public class Hoarder {
  private static volatile Object[] hoard;

  public static void main(String[] args) throws InterruptedException {
    boolean dies = args[0].equals("die");
    long millis = dies ? 0 : Long.parseLong(args[0]);
    before();
    System.out.println("filling");
    Thread.sleep(1); // Linking this call takes memory.
    for (int size = 1 << 14; size > 0; size /= 128) {
      try {
        while (true) {
          hoard = new Object[] {hoard, new byte[size]};
        }
      } catch (OutOfMemoryError e) {
        if (dies && size == 1) {
          throw e;
        }
      }
    }
    Thread.sleep(millis);
    hoard = null;
    after();
    System.out.println("recovered");
  }

  private static void before() {
    Split.spend(300);
  }

  private static void after() {
    Split.spend(900);
  }
}
