import java.util.Set;

/**
 * Lesson 4: did the edit help, or was it the JIT? This prices the sales of two days. Every run does
 * the same work, and yet some runs take much longer than others.
 *
 * <p>{@code Set.of} gives the days in another order in each JVM, and the JIT compiles {@code price}
 * for the day that it sees first. Discounts are rare on a Monday, so it leaves {@code discounted} a
 * call. Then Black Friday comes, and that call is made for every sale.
 *
 * <p>Usage: {@code java Till}.
 */
public class Till {
  private static final int SALES = 100_000_000;

  private enum Day {
    MONDAY(0x3fff),
    BLACK_FRIDAY(0);

    /** A sale has a discount if its number has none of these bits. */
    private final int fullPriceBits;

    Day(int fullPriceBits) {
      this.fullPriceBits = fullPriceBits;
    }
  }

  public static void main(String[] args) {
    long takings = 0;
    for (Day day : Set.of(Day.MONDAY, Day.BLACK_FRIDAY)) {
      for (int sale = 0; sale < SALES; sale++) {
        takings += price(sale, day);
      }
    }
    System.out.println("takings: " + takings);
  }

  private static long price(int sale, Day day) {
    long cents = 500L + (sale & 0xfff);
    if ((sale & day.fullPriceBits) == 0) {
      Amount amount = discounted(cents);
      cents = amount.net + amount.tax;
    }
    if (sale % 16 == 0) {
      cents += (long) (cents * Math.pow(0.7, 3)); // The duty on imported goods.
    }
    return cents;
  }

  /** Where this is inlined, the JIT sees that no {@code Amount} has to be allocated. */
  private static Amount discounted(long cents) {
    long off = (cents >> 2) + (cents >> 4) + (cents >> 6);
    long net = cents - off;
    long tax = (net >> 3) + (net >> 4) + (net >> 7);
    return new Amount(net, tax);
  }

  private static final class Amount {
    private final long net;
    private final long tax;

    Amount(long net, long tax) {
      this.net = net;
      this.tax = tax;
    }
  }
}
