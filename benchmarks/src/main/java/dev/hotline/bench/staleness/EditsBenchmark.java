package dev.hotline.bench.staleness;

import dev.hotline.api.FileFigures;
import dev.hotline.api.LineFigure;
import dev.hotline.api.Query;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.WorkDirectory;
import dev.hotline.stack.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** Scores where an editor gets each figure, after edits to the sources of published jars. */
public final class EditsBenchmark implements Benchmark {
  public static final String USAGE = "[--project NAME]...";

  // Each file is edited at about one line in so many.
  private static final int LINES_PER_EDIT = 40;

  private final Harness harness;
  private final List<String> wanted;
  private final Map<String, Map<Fate, Integer>> rows = new LinkedHashMap<>();

  private enum Fate {
    RIGHT,
    OUTDATED,
    DROPPED,
    WRONG
  }

  /** A text, with the earlier number of each of its lines, or 0 for a new one. */
  private record Version(List<String> lines, List<Integer> origins) {
    String text() {
      return String.join("\n", lines);
    }
  }

  public EditsBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    this.wanted = new BenchmarkFlags(arguments, "project").all("project");
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Path jars = harness.build("published", "compile").resolve("dependency");
    for (Published project : Published.ALL) {
      if (wanted.isEmpty() ? project.heldOut() : wanted.contains(project.artifact())) {
        Random random = new Random(1);
        SampledJar jar = new SampledJar(jars.resolve(project.artifact() + ".jar"), project, random);
        Map<String, Version> same = new HashMap<>();
        Map<String, Version> edited = new HashMap<>();
        project
            .sourcesIn(jars)
            .forEach(
                (name, text) -> {
                  if (jar.frames().containsKey(name)) {
                    same.put(name, edit(text, 0, random));
                    edited.put(name, edit(text, 1.0 / LINES_PER_EDIT, random));
                  }
                });
        String kind = project.built(".java") ? "Java" : "Others";
        score(kind + ", edited after the load", jar, same, edited, false);
        score(kind + ", only touched before the load", jar, same, same, true);
        score(kind + ", edited before the load", jar, edited, edited, true);
      }
    }
    MarkdownTable table =
        new MarkdownTable(
            "Sources", List.of("Figures", "Right", "Called outdated", "Dropped", "On other code"));
    rows.forEach(
        (label, fates) -> {
          int all = fates.values().stream().mapToInt(it -> it).sum();
          Stream<String> shares =
              Stream.of(Fate.values())
                  .map(
                      it ->
                          MarkdownTable.figure("%.2f%%", 100.0 * fates.getOrDefault(it, 0) / all));
          table.row(label, Stream.concat(Stream.of("" + all), shares).toList());
        });
    harness.out().print(table);
  }

  /** Removes lines, and inserts copies of nearby ones, which are the hardest to tell apart. */
  private static Version edit(String text, double chance, Random random) {
    List<String> lines = text.lines().toList();
    Version version = new Version(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < lines.size(); i++) {
      boolean edits = random.nextDouble() < chance && Edit.standsAlone(lines.get(i));
      if (edits && random.nextBoolean()) {
        continue;
      }
      String near = lines.get(Math.max(0, i - 1 - random.nextInt(20)));
      if (edits && Edit.standsAlone(near)) {
        version.lines().add(near);
        version.origins().add(0);
      }
      version.lines().add(lines.get(i));
      version.origins().add(i + 1);
    }
    return version;
  }

  private void score(
      String label,
      SampledJar jar,
      Map<String, Version> saved,
      Map<String, Version> shown,
      boolean savedLater)
      throws IOException {
    Map<Fate, Integer> fates = rows.computeIfAbsent(label, it -> new EnumMap<>(Fate.class));
    try (WorkDirectory work = new WorkDirectory()) {
      for (Map.Entry<String, Version> file : saved.entrySet()) {
        Published.save(work.file(""), file.getKey(), file.getValue().text());
      }
      Path profile = work.file("profile.hotline");
      jar.write(profile, Integer.MAX_VALUE);
      if (savedLater) {
        Files.setLastModifiedTime(profile, FileTime.fromMillis(1));
      }
      Query query = new Query().directory(work.file("")).raw(true);
      try (FileFigures figures = FileFigures.load(query, List.of(profile))) {
        shown.forEach(
            (name, version) -> {
              Map<Integer, LineFigure> found = new HashMap<>();
              figures
                  .of(work.file("src/" + name), version.text())
                  .lines()
                  .forEach(it -> found.put(it.spot().recordedLine(), it));
              int last = version.origins().stream().mapToInt(it -> it).max().orElse(0);
              jar.frames().getOrDefault(name, List.of()).stream()
                  .map(Frame::line)
                  .distinct()
                  // Kotlin numbers the code that it has inlined from past the end.
                  .filter(line -> line <= last)
                  .forEach(
                      line -> fates.merge(fateOf(line, found.get(line), version), 1, Integer::sum));
            });
      }
    }
  }

  private static Fate fateOf(int line, @Nullable LineFigure figure, Version version) {
    int now = version.origins().indexOf(line);
    if (figure == null) {
      return now < 0 ? Fate.RIGHT : Fate.DROPPED;
    }
    // Of two equal lines in a row, either may be the copy.
    boolean same =
        now >= 0
            && Math.abs(figure.line() - 1 - now) <= 1
            && version.lines().get(figure.line() - 1).equals(version.lines().get(now));
    return !same ? Fate.WRONG : figure.outdated() ? Fate.OUTDATED : Fate.RIGHT;
  }
}
