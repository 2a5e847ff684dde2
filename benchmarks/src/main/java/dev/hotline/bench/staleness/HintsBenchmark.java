package dev.hotline.bench.staleness;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.ServerProcess;
import dev.hotline.bench.harness.Spread;
import dev.hotline.bench.harness.WorkDirectory;
import dev.hotline.stack.Frame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.cli.ParseException;

/** Times a forked {@code hotline lsp} on the largest sources of ECJ, with a made-up profile. */
public final class HintsBenchmark implements Benchmark {
  public static final String USAGE = "[--samples N]";

  private static final Published PROJECT = new Published("ECJ", "ecj", false);
  private static final int FILES = 11;
  private static final int EDITS = 5;
  private static final int DEEPEST = 30;

  private final Harness harness;
  private final int samples;

  public HintsBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    this.samples = new BenchmarkFlags(arguments, "samples").whole("samples").orElse(1_000_000);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Path jars = harness.build("published", "compile").resolve("dependency");
    Random random = new Random(1);
    SampledJar jar = new SampledJar(jars.resolve(PROJECT.artifact() + ".jar"), PROJECT, random);
    Map<String, String> sources = PROJECT.sourcesIn(jars);
    List<String> largest =
        sources.keySet().stream()
            .filter(jar.frames()::containsKey)
            .sorted(comparingInt(name -> -sources.getOrDefault(name, "").length()))
            .limit(FILES)
            .toList();
    List<Frame> all =
        new ArrayList<>(jar.frames().values().stream().flatMap(List::stream).toList());
    Collections.shuffle(all, random);
    List<Frame> hot =
        largest.stream()
            .flatMap(name -> jar.frames().getOrDefault(name, List.of()).stream().limit(5))
            .toList();
    try (WorkDirectory work = new WorkDirectory()) {
      for (Map.Entry<String, String> source : sources.entrySet()) {
        Published.save(work.file(""), source.getKey(), source.getValue());
      }
      jar.write(
          work.file("profile.hotline"),
          Stream.generate(() -> stackOf(all, hot, random)).limit(samples).iterator());
      work.run(harness.hotline().command("--version"));
      HotlineCli.awaitClassArchive();
      measure(work.file(""), largest, sources);
    }
  }

  /** A walk through a call graph in which each method calls two, and half end on a hot line. */
  private static Frame[] stackOf(List<Frame> all, List<Frame> hot, Random random) {
    Frame[] stack = new Frame[2 + random.nextInt(DEEPEST)];
    long at = 0;
    for (int i = stack.length - 1; i >= 0; i--) {
      stack[i] = all.get((int) at);
      at = (2 * at + (random.nextInt(5) == 0 ? 2 : 1)) % all.size();
    }
    stack[0] = random.nextBoolean() ? hot.get(random.nextInt(hot.size())) : stack[0];
    return stack;
  }

  private void measure(Path project, List<String> names, Map<String, String> sources)
      throws IOException, InterruptedException {
    Spread opened = new Spread();
    Spread edited = new Spread();
    Spread hovered = new Spread();
    long start = System.nanoTime();
    try (ServerProcess server = new ServerProcess(harness.hotline().command("lsp"), project)) {
      server.awaitLoad();
      harness.out().printf("Loaded %,d samples in %.1f s.%n%n", samples, millisSince(start) / 1e3);
      for (String name : names) {
        Path file = project.resolve("src/" + name);
        String text = sources.getOrDefault(name, "");
        harness.progress(name + " has " + text.lines().count() + " lines");
        for (int edit = 0; edit <= EDITS; edit++) {
          start = System.nanoTime();
          server.show(file, "// typed\n".repeat(edit) + text);
          JsonNode hints = server.hints(file);
          (edit == 0 ? opened : edited).add(millisSince(start));
          if (hints.isEmpty()) {
            throw new IOException(name + " has no hints; give more --samples");
          }
          if (edit == EDITS) {
            start = System.nanoTime();
            server.ask("textDocument/hover", file, Map.of("position", hints.at("/0/position")));
            hovered.add(millisSince(start));
          }
        }
      }
      server.shutDown();
    }
    MarkdownTable table = new MarkdownTable("Milliseconds", Spread.COLUMNS);
    table.row("From opening a file to its hints", opened.cells("%.0f"));
    table.row("From an edit to its hints", edited.cells("%.0f"));
    table.row("A file's first hover", hovered.cells("%.0f"));
    harness.out().print(table);
  }

  private static double millisSince(long nanos) {
    return (double) (System.nanoTime() - nanos) / 1e6;
  }
}
