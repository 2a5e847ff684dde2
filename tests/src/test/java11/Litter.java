/** Works in rounds, and between them leaves many times its heap in garbage. */
public class Litter {
  private static volatile byte[] last;

  public static void main(String[] args) {
    long bytes = 0;
    for (int round = 0; round < 10; round++) {
      Split.spend(50);
      for (int i = 0; i < 10_000; i++) {
        last = new byte[2000];
        bytes += last.length;
      }
    }
    System.out.println(bytes);
  }
}
