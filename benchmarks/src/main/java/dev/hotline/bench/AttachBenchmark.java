package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Measures what a late attach gets right, and what it leaves of its target's speed. */
final class AttachBenchmark {
  static final String USAGE = "attach [--jdk HOME]... [--millis N] [--suite NAME]...";

  private static final int REPEATS = 3;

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
              List.of(
                  "Started under the agent",
                  "Attached after a pass, with `--recompile`",
                  "Difference",
                  "With `--no-recompile`",
                  "With `--no-recompile`, " + Hotline.RAW));
      for (Suite suite : options.suites) {
        progress.printf("benchmark: %s on JDK %s%n", suite.mainClass, jdk.version());
        lines.row(suite.mainClass, accuracy(jdk, suite, options.millis));
      }
      out.println(lines);
      out.println(speed(jdk));
    }
  }

  private MarkdownTable speed(Jdk jdk) throws IOException, InterruptedException {
    MarkdownTable speed =
        new MarkdownTable(
            "CPU time for a request, over that before a default attach, JDK " + jdk.version(),
            List.of("Worst second", "Least", "Most", "Afterwards", "Least", "Most"));
    for (Worker.Kind kind : Worker.Kind.values()) {
      Spread worst = new Spread();
      Spread afterwards = new Spread();
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        Recovery recovery = new Recovery(root, jdk, kind, List.of());
        worst.add(recovery.worstSecond);
        afterwards.add(recovery.afterwards);
      }
      List<String> cells = new ArrayList<>(worst.cells("%.2f"));
      cells.addAll(afterwards.cells("%.2f"));
      progress.printf("benchmark: %s on JDK %s: %s%n", kind, jdk.version(), cells);
      speed.row(kind.title, cells);
    }
    return speed;
  }

  private List<String> accuracy(Jdk jdk, Suite suite, int millis)
      throws IOException, InterruptedException {
    Scorer scorer = Scorer.of(suite.source(root));
    List<String> program = suite.program(root, millis);
    try (Scratch scratch = new Scratch()) {
      hotline.record(jdk, program, scratch);
      SuiteScore early = scorer.score(hotline.attributed(scratch));
      long pass = (long) millis * early.kernels().size();
      // The duration includes the warm-up, which lasts until each kernel has had its turn.
      attach(jdk, program, 5 * pass / 2, "--recompile", scratch);
      SuiteScore late = scorer.score(hotline.attributed(scratch));
      attach(jdk, program, pass, "--no-recompile", scratch);
      return List.of(
          MarkdownTable.figure("%.1f%%", early.mean()),
          MarkdownTable.figure("%.1f%%", late.mean()),
          MarkdownTable.figure("%+.1f", late.mean() - early.mean()),
          MarkdownTable.figure("%.1f%%", scorer.score(hotline.attributed(scratch)).mean()),
          MarkdownTable.figure("%.1f%%", scorer.score(hotline.raw(scratch)).mean()));
    } catch (IllegalStateException e) {
      throw new IOException(e.getMessage() + "; raise --millis", e);
    }
  }

  /** Records a fresh JVM once its first pass has had the kernels compiled. */
  private void attach(Jdk jdk, List<String> program, long millis, String option, Scratch scratch)
      throws IOException, InterruptedException {
    try (Started target =
        new Started(jdk.command(program, List.of("" + PASSES)), scratch.file("target.log"))) {
      target.nextLine();
      scratch.run(hotline.attachCommand(target.pid(), millis, List.of(option)));
    }
  }
}
