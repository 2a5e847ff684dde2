package dev.hotline.bench.speed;

import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.Spread;
import dev.hotline.bench.harness.WorkDirectory;
import dev.hotline.workloads.RasterTwice;
import dev.hotline.workloads.SharedCalls;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.ParseException;

/** Measures what counting costs, against sampling alone, in interleaved pairs. */
public final class CountBenchmark implements Benchmark {
  private static final int PAIRS = 5;
  private static final int ROUNDS = 32;
  private static final int WARM_ROUNDS = 20;

  private final HotlineCli hotline;
  private final Harness harness;
  private final List<Jdk> jdks;

  public CountBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    this.jdks = new BenchmarkFlags(arguments, "jdk").jdks();
    this.hotline = harness.hotline();
  }

  @Override
  public void run() throws IOException, InterruptedException {
    for (Jdk jdk : jdks) {
      Spread warm = new Spread();
      Spread whole = new Spread();
      Spread threads = new Spread();
      for (int pair = 1; pair <= PAIRS; pair++) {
        harness.progress("pair %d on JDK %s".formatted(pair, jdk.version()));
        Run plain = new Run(jdk, "", "Raster", ROUNDS);
        Run counted = new Run(jdk, "sun.java2d.marlin.*", "Raster", ROUNDS);
        Run plainTwice = new Run(jdk, "", RasterTwice.class.getName(), WARM_ROUNDS);
        Run countedTwice =
            new Run(jdk, "sun.java2d.marlin.*", RasterTwice.class.getName(), WARM_ROUNDS);
        if (!plain.text("checksum").equals(counted.text("checksum"))) {
          throw new IOException("counting changed Raster's checksum");
        }
        whole.add(counted.nanos / plain.nanos);
        warm.add(countedTwice.number("millis") / plainTwice.number("millis"));
        String rounds = SharedCalls.class.getName();
        threads.add(
            new Run(jdk, rounds, rounds, 2).number("nanos")
                / new Run(jdk, rounds, rounds, 1).number("nanos"));
      }
      MarkdownTable table = new MarkdownTable("Counting, JDK " + jdk.version(), Spread.COLUMNS);
      table.row("`Raster` once warm, to sampling alone", warm.cells("%.2f"));
      table.row("`Raster`, whole process, to sampling alone", whole.cells("%.2f"));
      table.row("A call on each of two threads, to one on one", threads.cells("%.2f"));
      harness.out().println(table);
    }
  }

  /** One run of a program under the bare agent, so that the time is the target's alone. */
  private final class Run {
    private final String printed;
    private final double nanos;

    Run(Jdk jdk, String pattern, String mainClass, int argument)
        throws IOException, InterruptedException {
      try (WorkDirectory work = new WorkDirectory()) {
        String agent =
            "-javaagent:"
                + hotline.agentPath(work)
                + (pattern.isEmpty() ? "" : "=count=" + pattern);
        long start = System.nanoTime();
        this.printed =
            work.run(jdk.command(List.of(agent), harness.program(mainClass, "" + argument)));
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
