import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Lesson 3: is a line slow, or only frequent? This drops repeated orders from a day's log. Samples
 * say that the comparison is hot. Counts say why: for 40,000 orders it runs half a billion times.
 *
 * <p>Usage: {@code java Quadratic.java [orders]}.
 */
public class Quadratic {
  public static void main(String[] args) {
    int orders = args.length > 0 ? Integer.parseInt(args[0]) : 40_000;
    Random random = new Random(1);
    List<Order> distinct = new ArrayList<>();
    for (int i = 0; i < orders; i++) {
      Order order = new Order(random.nextInt(2 * orders));
      if (!isKnown(order, distinct)) {
        distinct.add(order);
      }
    }
    System.out.println(distinct.size() + " distinct orders of " + orders);
  }

  private static boolean isKnown(Order order, List<Order> known) {
    for (int i = 0; i < known.size(); i++) {
      if (known.get(i).number == order.number) {
        return true;
      }
    }
    return false;
  }

  private static final class Order {
    private final int number;

    Order(int number) {
      this.number = number;
    }
  }
}
