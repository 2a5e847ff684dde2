import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;

/**
 * Runs a suite of programs that have one known cause each, and makes their data. A program is a
 * nested class. Its {@code run} has the cause, and its {@code fixed} does the same without it.
 *
 * <p>Usage: {@code java CauseRunner SUITE run|fixed|time MILLISECONDS}. To time is to print each
 * program's name and the part of its time that the fix leaves.
 */
public class CauseRunner {
  private static final int ROUNDS = 5;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Random RANDOM = new Random(1);
  static long sink;

  static int[] ints(int count, int bound) {
    return RANDOM.ints(count, 0, bound).toArray();
  }

  static double[] doubles(int count) {
    return RANDOM.doubles(count, 1, 2).toArray();
  }

  static byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  static int[] sorted(int[] values) {
    return Arrays.stream(values).sorted().toArray();
  }

  static <T> List<T> list(int count, IntFunction<T> element) {
    List<T> list = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      list.add(element.apply(i));
    }
    return list;
  }

  /** It collects first, since a collector may move objects into the order of their references. */
  static <T> List<T> shuffled(List<T> list) {
    System.gc();
    List<T> shuffled = new ArrayList<>(list);
    Collections.shuffle(shuffled, RANDOM);
    return shuffled;
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    long nanos = Long.parseLong(args[2]) * 1_000_000;
    Class<?>[] programs = Class.forName(args[0]).getDeclaredClasses();
    Arrays.sort(programs, Comparator.comparing(Class::getName));
    for (Class<?> program : programs) {
      Class.forName(program.getName());
      // As in a program that has run for a while, the data is in the old generation.
      System.gc();
      Method run = program.getDeclaredMethod("run");
      Method fixed = program.getDeclaredMethod("fixed");
      nanosPerCall(args[1].equals("fixed") ? fixed : run, nanos);
      if (args[1].equals("time")) {
        System.out.println(program.getSimpleName() + " " + partLeft(run, fixed, nanos));
      }
    }
  }

  /** The median of a few pairs, once both are warm. */
  private static double partLeft(Method run, Method fixed, long nanos)
      throws ReflectiveOperationException {
    nanosPerCall(fixed, nanos);
    double[] parts = new double[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
      parts[i] = nanosPerCall(fixed, nanos / ROUNDS / 2) / nanosPerCall(run, nanos / ROUNDS / 2);
    }
    Arrays.sort(parts);
    return parts[ROUNDS / 2];
  }

  /** By the thread's CPU time, so that a busy machine gives as many samples as an idle one. */
  private static double nanosPerCall(Method method, long nanos)
      throws ReflectiveOperationException {
    long start = THREADS.getCurrentThreadCpuTime();
    long calls = 0;
    long spent;
    do {
      for (int i = 0; i < 4; i++, calls++) {
        sink += (Long) method.invoke(null);
      }
      spent = THREADS.getCurrentThreadCpuTime() - start;
    } while (spent < nanos);
    return (double) spent / (double) calls;
  }
}
