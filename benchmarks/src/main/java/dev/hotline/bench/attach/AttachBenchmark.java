package dev.hotline.bench.attach;

import dev.hotline.bench.accuracy.AccuracyOptions;
import dev.hotline.bench.accuracy.Scorer;
import dev.hotline.bench.accuracy.Suite;
import dev.hotline.bench.accuracy.SuiteScore;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.Spread;
import dev.hotline.bench.harness.WorkDirectory;
import dev.hotline.workloads.AttachTarget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.ParseException;

/** Measures what a late attach gets right, and what it leaves of its target's speed. */
public final class AttachBenchmark implements Benchmark {
  private static final int REPEATS = 3;

  // More than any attach lasts. The program is ended when its profile is saved.
  private static final int PASSES = 1000;

  private final HotlineCli hotline;
  private final Harness harness;
  private final AccuracyOptions options;

  public AttachBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    this.options = AccuracyOptions.parse(arguments, List.of(Suite.KNOWN_COST));
    this.hotline = harness.hotline();
  }

  @Override
  public void run() throws IOException, InterruptedException {
    for (Jdk jdk : options.jdks()) {
      MarkdownTable lines =
          new MarkdownTable(
              "Mean share on the wrong line, JDK " + jdk.version(),
              List.of(
                  "Started under the agent",
                  "Attached after a pass, with `--recompile`",
                  "Difference",
                  "With `--no-recompile`",
                  "With `--no-recompile`, " + HotlineCli.RAW));
      for (Suite suite : options.suites()) {
        harness.progress("%s on JDK %s".formatted(suite.mainClass, jdk.version()));
        lines.row(suite.mainClass, accuracy(jdk, suite, options.millis()));
      }
      harness.out().println(lines);
      harness.out().println(speed(jdk));
    }
  }

  private MarkdownTable speed(Jdk jdk) throws IOException, InterruptedException {
    MarkdownTable speed =
        new MarkdownTable(
            "CPU time for a request, over that before a default attach, JDK " + jdk.version(),
            List.of("Worst second", "Least", "Most", "Afterwards", "Least", "Most"));
    for (AttachTarget.Kind kind : AttachTarget.Kind.values()) {
      Spread worst = new Spread();
      Spread afterwards = new Spread();
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        AttachSlowdown recovery = new AttachSlowdown(harness, jdk, kind, List.of());
        worst.add(recovery.worstSecond);
        afterwards.add(recovery.afterwards);
      }
      List<String> cells = new ArrayList<>(worst.cells("%.2f"));
      cells.addAll(afterwards.cells("%.2f"));
      harness.progress("%s on JDK %s: %s".formatted(kind, jdk.version(), cells));
      speed.row(kind.title, cells);
    }
    return speed;
  }

  private List<String> accuracy(Jdk jdk, Suite suite, int millis)
      throws IOException, InterruptedException {
    Scorer scorer = Scorer.of(suite.source(harness));
    List<String> program = suite.program(harness, millis);
    try (WorkDirectory work = new WorkDirectory()) {
      hotline.record(jdk, program, work);
      SuiteScore early = scorer.score(hotline.attributed(work));
      long pass = (long) millis * early.kernels().size();
      // The duration includes the warm-up, which lasts until each kernel has had its turn.
      attach(jdk, program, 5 * pass / 2, "--recompile", work);
      SuiteScore late = scorer.score(hotline.attributed(work));
      attach(jdk, program, pass, "--no-recompile", work);
      return List.of(
          MarkdownTable.figure("%.1f%%", early.mean()),
          MarkdownTable.figure("%.1f%%", late.mean()),
          MarkdownTable.figure("%+.1f", late.mean() - early.mean()),
          MarkdownTable.figure("%.1f%%", scorer.score(hotline.attributed(work)).mean()),
          MarkdownTable.figure("%.1f%%", scorer.score(hotline.raw(work)).mean()));
    } catch (IllegalStateException e) {
      throw new IOException(e.getMessage() + "; raise --millis", e);
    }
  }

  /** Records a fresh JVM once its first pass has had the kernels compiled. */
  private void attach(Jdk jdk, List<String> program, long millis, String option, WorkDirectory work)
      throws IOException, InterruptedException {
    try (TargetProcess target =
        new TargetProcess(jdk.command(program, List.of("" + PASSES)), work.file("target.log"))) {
      target.nextLine();
      work.run(hotline.attachCommand(target.pid(), millis, List.of(option)));
    }
  }
}
