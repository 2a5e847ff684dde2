import java.io.IOException;
import java.util.Random;

/** Works at the end of deep stacks that are all different, and once more when stdin ends. */
public class Maze {
  private static final Random TURNS = new Random(1);

  public static void main(String[] args) throws IOException {
    for (int i = 0; i < 800; i++) {
      wander(5000, 1);
    }
    System.in.read();
    wander(5000, 100);
    System.out.println("out");
  }

  private static void wander(int depth, int millis) {
    if (depth == 0) {
      Split.spend(millis);
    } else if (TURNS.nextBoolean()) {
      wander(depth - 1, millis);
    } else {
      wander(depth - 1, millis);
    }
  }
}
