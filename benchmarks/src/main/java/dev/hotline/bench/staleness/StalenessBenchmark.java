package dev.hotline.bench.staleness;

import dev.hotline.api.Analysis;
import dev.hotline.api.Line;
import dev.hotline.api.Query;
import dev.hotline.api.SourceText;
import dev.hotline.api.Warning;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.apache.commons.cli.ParseException;

/** Holds published jars against their sources, as they are and after an edit. */
public final class StalenessBenchmark implements Benchmark {
  public static final String USAGE = "[--project NAME]... [--seed N]";

  private static final int FEW_METHODS = 2;

  private final Harness harness;
  private final List<Published> projects;
  private final int seed;

  /** Counts of files. Only one that is not called stale is edited. */
  record Score(int found, int calledStale, int edited, int missed) {
    Score plus(Score other) {
      return new Score(
          found + other.found,
          calledStale + other.calledStale,
          edited + other.edited,
          missed + other.missed);
    }

    List<String> cells() {
      return List.of(
          calledStale + " of " + found, MarkdownTable.figure("%.1f%%", 100.0 * missed / edited));
    }
  }

  private record Scores(Score all, Score few) {
    Scores plus(Scores other) {
      return new Scores(all.plus(other.all), few.plus(other.few));
    }
  }

  /** A file's source, and the last of its sampled lines. */
  private record Shown(SourceText source, int lastLine) {}

  public StalenessBenchmark(Harness harness, List<String> arguments) throws ParseException {
    BenchmarkFlags flags = new BenchmarkFlags(arguments, "project", "seed");
    List<String> wanted = flags.all("project");
    List<String> known = Published.ALL.stream().map(Published::artifact).toList();
    for (String name : wanted) {
      if (!known.contains(name)) {
        throw new ParseException(
            "there is no project named " + name + "; choose from " + String.join(", ", known));
      }
    }
    this.harness = harness;
    this.projects =
        Published.ALL.stream()
            .filter(it -> wanted.isEmpty() || wanted.contains(it.artifact()))
            .toList();
    this.seed = flags.whole("seed").orElse(1);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Path jars = harness.build("published", "compile").resolve("dependency");
    Map<String, Scores> rows = new LinkedHashMap<>();
    for (Published project : projects) {
      Random random = new Random(seed);
      SampledJar jar = new SampledJar(jars.resolve(project.artifact() + ".jar"), project, random);
      Path sources = jars.resolve(project.artifact() + "-sources.jar");
      Scores scores =
          new Scores(
              score(project, jar, sources, Integer.MAX_VALUE, random),
              score(project, jar, sources, FEW_METHODS, random));
      harness.progress(project.artifact() + ": " + scores);
      rows.merge(
          project.compiler() + (project.heldOut() ? ", held out" : ""), scores, Scores::plus);
    }
    MarkdownTable table =
        new MarkdownTable(
            "Built by",
            List.of(
                "All methods: fresh, called stale",
                "Edits missed",
                "Two methods: fresh, called stale",
                "Edits missed"));
    rows.values().stream().reduce(Scores::plus).ifPresent(sum -> rows.put("All", sum));
    rows.forEach(
        (label, scores) -> {
          List<String> cells = new ArrayList<>(scores.all().cells());
          cells.addAll(scores.few().cells());
          table.row(label, cells);
        });
    harness.out().print(table);
  }

  private Score score(Published project, SampledJar jar, Path sources, int methods, Random random)
      throws IOException {
    try (WorkDirectory work = new WorkDirectory()) {
      Path profile = work.file("profile.hotline");
      jar.write(profile, methods);
      Map<String, Shown> fresh = show(profile, sources, !project.heldOut());
      Path copies = Files.createDirectory(work.file("edited"));
      int calledStale = 0;
      int edited = 0;
      for (Map.Entry<String, Shown> file : fresh.entrySet()) {
        Shown shown = file.getValue();
        Optional<List<String>> edit = Edit.above(shown.lastLine(), shown.source().lines(), random);
        if (shown.source().stale()) {
          calledStale++;
        } else if (edit.isPresent()) {
          Path copy = copies.resolve(file.getKey());
          Files.createDirectories(copy.getParent());
          Files.write(copy, edit.get());
          edited++;
        }
      }
      long noticed =
          show(profile, copies, false).values().stream().filter(it -> it.source().stale()).count();
      return new Score(fresh.size(), calledStale, edited, edited - (int) noticed);
    }
  }

  /** The files whose sources are found, by path. */
  private Map<String, Shown> show(Path profile, Path sources, boolean explain) throws IOException {
    // The directory is empty, so that nothing is found but what is named.
    Path nowhere = Files.createDirectories(profile.resolveSibling("nowhere"));
    Query query = new Query().directory(nowhere).searchDirs(List.of(sources)).raw(true);
    try (Analysis analysis = Analysis.open(query, List.of(profile))) {
      Map<String, Line> last = new TreeMap<>();
      for (Line line : analysis.lines()) {
        last.merge(line.file(), line, (a, b) -> a.number() > b.number() ? a : b);
      }
      Map<String, Shown> shown = new TreeMap<>();
      for (Line line : last.values()) {
        analysis
            .sourceOf(line)
            .filter(source -> source.location().startsWith(sources.toString()))
            .ifPresent(source -> shown.put(line.file(), new Shown(source, line.number())));
      }
      if (explain) {
        analysis.warnings().stream()
            .filter(warning -> warning.kind().equals("stale-source"))
            .map(Warning::message)
            .forEach(harness::progress);
      }
      return shown;
    }
  }
}
