package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Measures what counting costs, against sampling alone, in interleaved pairs. */
final class CountBenchmark {
  static final String USAGE = "count [--jdk HOME]...";

  private static final int PAIRS = 3;

  // The difference between the two runs is work that is done once the JIT has finished.
  private static final int ROUNDS = 32;
  private static final int MORE_ROUNDS = 64;

  private final Path root;
  private final PrintStream out;
  private final PrintStream progress;
  private final Hotline hotline;

  CountBenchmark(Path root, PrintStream out, PrintStream progress) {
    this.root = root.toAbsolutePath();
    this.out = out;
    this.progress = progress;
    this.hotline = new Hotline(root);
  }

  void run(List<Jdk> jdks) throws IOException, InterruptedException {
    for (Jdk jdk : jdks) {
      List<Double> warm = new ArrayList<>();
      List<Double> whole = new ArrayList<>();
      List<Double> threads = new ArrayList<>();
      for (int pair = 1; pair <= PAIRS; pair++) {
        progress.printf("benchmark: pair %d on JDK %s%n", pair, jdk.version());
        Run plain = new Run(jdk, "", "Raster", ROUNDS);
        Run counted = new Run(jdk, "sun.java2d.marlin.*", "Raster", ROUNDS);
        Run plainLonger = new Run(jdk, "", "Raster", MORE_ROUNDS);
        Run countedLonger = new Run(jdk, "sun.java2d.marlin.*", "Raster", MORE_ROUNDS);
        if (!plain.text("checksum").equals(counted.text("checksum"))) {
          throw new IOException("counting changed Raster's checksum");
        }
        whole.add(counted.nanos / plain.nanos);
        warm.add(
            (countedLonger.number("millis") - counted.number("millis"))
                / (plainLonger.number("millis") - plain.number("millis")));
        String rounds = Rounds.class.getName();
        threads.add(
            new Run(jdk, rounds, rounds, 2).number("nanos")
                / new Run(jdk, rounds, rounds, 1).number("nanos"));
      }
      MarkdownTable table =
          new MarkdownTable("Counting, JDK " + jdk.version(), List.of("Median", "Least", "Most"));
      table.row("`Raster` once warm, to sampling alone", spread(warm));
      table.row("`Raster`, whole process, to sampling alone", spread(whole));
      table.row("A call on each of two threads, to one on one", spread(threads));
      out.println(table);
    }
  }

  private static List<String> spread(List<Double> ratios) {
    Collections.sort(ratios);
    List<String> cells = new ArrayList<>();
    for (int index : new int[] {ratios.size() / 2, 0, ratios.size() - 1}) {
      cells.add(String.format(Locale.ROOT, "%.2f", ratios.get(index)));
    }
    return cells;
  }

  /** One run of a program under the bare agent, so that the time is the target's alone. */
  private final class Run {
    private final String printed;
    private final double nanos;

    Run(Jdk jdk, String pattern, String mainClass, int argument)
        throws IOException, InterruptedException {
      try (Scratch scratch = new Scratch()) {
        String agent =
            "-javaagent:"
                + hotline.agentPath(scratch)
                + (pattern.isEmpty() ? "" : "=count=" + pattern);
        long start = System.nanoTime();
        this.printed =
            scratch.run(jdk.command(List.of(agent), Suite.command(root, mainClass, "" + argument)));
        this.nanos = (double) (System.nanoTime() - start);
      }
    }

    String text(String name) throws IOException {
      Matcher value = Pattern.compile(name + "=(\\S+)").matcher(printed);
      if (!value.find()) {
        throw new IOException("the program did not print its " + name + ":\n" + printed);
      }
      return value.group(1);
    }

    double number(String name) throws IOException {
      return Double.parseDouble(text(name));
    }
  }
}
