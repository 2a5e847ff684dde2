package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Measures what counting costs, against sampling alone, in interleaved pairs. */
final class CountBenchmark {
  static final String USAGE = "count [--jdk HOME]...";

  private static final int PAIRS = 5;
  private static final int ROUNDS = 32;
  private static final int WARM_ROUNDS = 20;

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
      Spread warm = new Spread();
      Spread whole = new Spread();
      Spread threads = new Spread();
      for (int pair = 1; pair <= PAIRS; pair++) {
        progress.printf("benchmark: pair %d on JDK %s%n", pair, jdk.version());
        Run plain = new Run(jdk, "", "Raster", ROUNDS);
        Run counted = new Run(jdk, "sun.java2d.marlin.*", "Raster", ROUNDS);
        Run plainTwice = new Run(jdk, "", Twice.class.getName(), WARM_ROUNDS);
        Run countedTwice = new Run(jdk, "sun.java2d.marlin.*", Twice.class.getName(), WARM_ROUNDS);
        if (!plain.text("checksum").equals(counted.text("checksum"))) {
          throw new IOException("counting changed Raster's checksum");
        }
        whole.add(counted.nanos / plain.nanos);
        warm.add(countedTwice.number("millis") / plainTwice.number("millis"));
        String rounds = Rounds.class.getName();
        threads.add(
            new Run(jdk, rounds, rounds, 2).number("nanos")
                / new Run(jdk, rounds, rounds, 1).number("nanos"));
      }
      MarkdownTable table = new MarkdownTable("Counting, JDK " + jdk.version(), Spread.COLUMNS);
      table.row("`Raster` once warm, to sampling alone", warm.cells("%.2f"));
      table.row("`Raster`, whole process, to sampling alone", whole.cells("%.2f"));
      table.row("A call on each of two threads, to one on one", threads.cells("%.2f"));
      out.println(table);
    }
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

    /** The last value that it printed under a name. */
    String text(String name) throws IOException {
      Matcher value = Pattern.compile("(?s).*" + name + "=(\\S+)").matcher(printed);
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
