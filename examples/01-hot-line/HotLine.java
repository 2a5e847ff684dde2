import java.util.Random;

/**
 * Measures a picture's brightness, column by column. Every line of the inner loop runs equally
 * often, yet one of them takes most of the time: guess which, then profile it.
 *
 * <p>Usage: {@code java HotLine.java [rounds]}. The default takes about three seconds.
 */
public class HotLine {
  private static final int WIDTH = 4096;
  private static final int HEIGHT = 4096;
  private static final int DEFAULT_ROUNDS = 20;

  public static void main(String[] args) {
    int rounds = args.length > 0 ? Integer.parseInt(args[0]) : DEFAULT_ROUNDS;
    int[] pixels = new int[WIDTH * HEIGHT];
    Random random = new Random(1);
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = random.nextInt();
    }
    long total = 0;
    for (int round = 0; round < rounds; round++) {
      total += brightness(pixels);
    }
    System.out.printf("rounds=%d brightness=%d%n", rounds, total / Math.max(rounds, 1));
  }

  /** The mean brightness, from 0 to 255, of pixels that are stored row after row. */
  private static long brightness(int[] pixels) {
    long sum = 0;
    for (int x = 0; x < WIDTH; x++) {
      for (int y = 0; y < HEIGHT; y++) {
        int pixel = pixels[y * WIDTH + x];
        int red = (pixel >> 16) & 0xff;
        int green = (pixel >> 8) & 0xff;
        int blue = pixel & 0xff;
        sum += (77 * red + 150 * green + 29 * blue) >> 8;
      }
    }
    return sum / pixels.length;
  }
}
