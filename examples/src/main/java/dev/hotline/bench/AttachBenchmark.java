package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Measures what a late attach gets right, and what it leaves of its target's speed. */
final class AttachBenchmark {
  static final String USAGE = "attach [--jdk HOME]... [--millis N] [--suite NAME]...";

  private static final int WARM_SECONDS = 3;
  private static final int MEASURED_SECONDS = 2;
  private static final int RECOVERY_SECONDS = 10;
  private static final int ATTACHED_MILLIS = 1000;

  // More than any attach lasts. The program is ended when its profile is saved.
  private static final int PASSES = 1000;

  private final Path root;
  private final PrintStream out;
  private final PrintStream progress;
  private final Hotline hotline;

  AttachBenchmark(Path root, PrintStream out, PrintStream progress) {
    this.root = root.toAbsolutePath();
    this.out = out;
    this.progress = progress;
    this.hotline = new Hotline(root);
  }

  void run(AccuracyOptions options) throws IOException, InterruptedException {
    for (Jdk jdk : options.jdks) {
      MarkdownTable lines =
          new MarkdownTable(
              "Mean share on the wrong line, JDK " + jdk.version(),
              List.of("Started under the agent", "Attached after a pass", "Difference"));
      for (Suite suite : options.suites) {
        progress.printf("benchmark: %s on JDK %s%n", suite.mainClass, jdk.version());
        lines.row(suite.mainClass, accuracy(jdk, suite, options.millis));
      }
      out.println(lines);
      MarkdownTable speed =
          new MarkdownTable(
              "Throughput "
                  + RECOVERY_SECONDS
                  + " s after leaving, of that before, JDK "
                  + jdk.version(),
              List.of("Per second", "Per CPU second"));
      for (Worker.Kind kind : Worker.Kind.values()) {
        progress.printf("benchmark: %s on JDK %s%n", kind, jdk.version());
        speed.row(kind.title, recovery(jdk, kind));
      }
      out.println(speed);
    }
  }

  private List<String> accuracy(Jdk jdk, Suite suite, int millis)
      throws IOException, InterruptedException {
    Scorer scorer = Scorer.of(suite.source(root));
    List<String> program = suite.program(root, millis);
    try (Scratch scratch = new Scratch()) {
      hotline.record(jdk, program, scratch);
      SuiteScore early = scorer.score(hotline.attributed(scratch));
      try (Started target =
          new Started(jdk.command(program, List.of("" + PASSES)), scratch.file("target.log"))) {
        target.nextLine();
        hotline.attach(target.pid(), (long) millis * early.kernels().size(), scratch);
      }
      SuiteScore late = scorer.score(hotline.attributed(scratch));
      return List.of(
          format("%.1f%%", early.mean()),
          format("%.1f%%", late.mean()),
          format("%+.1f", late.mean() - early.mean()));
    } catch (IllegalStateException e) {
      throw new IOException(e.getMessage() + "; raise --millis", e);
    }
  }

  private List<String> recovery(Jdk jdk, Worker.Kind kind)
      throws IOException, InterruptedException {
    List<String> program = Suite.command(root, Worker.class.getName(), kind.name());
    try (Scratch scratch = new Scratch();
        Started target = new Started(jdk.command(List.of(), program), scratch.file("target.log"))) {
      TimeUnit.SECONDS.sleep(WARM_SECONDS);
      Throughput before = new Throughput(target);
      hotline.attach(target.pid(), ATTACHED_MILLIS, scratch);
      TimeUnit.SECONDS.sleep(RECOVERY_SECONDS - MEASURED_SECONDS);
      Throughput after = new Throughput(target);
      return List.of(
          format("%.1f%%", 100 * after.perNano / before.perNano),
          format("%.1f%%", 100 * after.perCpuNano / before.perCpuNano));
    }
  }

  private static String format(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value);
  }

  private static final class Throughput {
    private final double perNano;
    private final double perCpuNano;

    /** Takes {@link #MEASURED_SECONDS}. */
    Throughput(Started worker) throws IOException, InterruptedException {
      long first = Long.parseLong(worker.ask());
      long start = System.nanoTime();
      long cpu = worker.cpuNanos();
      TimeUnit.SECONDS.sleep(MEASURED_SECONDS);
      double rounds = (double) (Long.parseLong(worker.ask()) - first);
      this.perNano = rounds / (double) (System.nanoTime() - start);
      this.perCpuNano = rounds / (double) (worker.cpuNanos() - cpu);
    }
  }
}
