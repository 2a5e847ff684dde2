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
      default:
        break;
    }
  }
}
