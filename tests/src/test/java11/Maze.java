import java.util.Random;

/** Works at the end of deep stacks that are all different. */
public class Maze {
  private static final Random TURNS = new Random(1);

  public static void main(String[] args) {
    for (int i = 0; i < 800; i++) {
      wander(5000);
    }
    System.out.println("out");
  }

  private static void wander(int depth) {
    if (depth == 0) {
      Split.spend(1);
    } else if (TURNS.nextBoolean()) {
      wander(depth - 1);
    } else {
      wander(depth - 1);
    }
  }
}
