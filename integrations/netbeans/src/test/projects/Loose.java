public class Loose {
  public static void main(String[] args) {
    long sum = 1;
    for (long i = 1; i < 200_000_000; i++) {
      sum += Long.MAX_VALUE / (sum | i);
    }
    System.out.println(sum);
  }
}
