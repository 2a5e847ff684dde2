/** Works at the given depth of calls. */
public class Deep {
  public static void main(String[] args) {
    Runnable descent = () -> System.out.println(descend(Integer.parseInt(args[0])));
    new Thread(null, descent, "deep", 1 << 24).start();
  }

  private static int descend(int depth) {
    if (depth == 0) {
      Split.spend(800);
      return 0;
    }
    return descend(depth - 1) + 1;
  }
}
