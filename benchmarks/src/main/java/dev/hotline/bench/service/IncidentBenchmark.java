package dev.hotline.bench.service;

import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.MarkdownTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.cli.ParseException;

/** Whether one attach to a service names a planted leak, a contended lock and a slow call. */
public final class IncidentBenchmark implements Benchmark {
  public static final String USAGE = "[--seconds N]";

  private static final List<String> EVENTS = List.of("live", "lock", "wall");
  private static final String MISSED = "missed";
  private static final int WARM_UP_REQUESTS = 500;
  private static final int FIRST_WITH_VIRTUAL_THREADS = 21;

  private final Harness harness;
  private final List<Jdk> jdks;
  private final int seconds;

  public IncidentBenchmark(Harness harness, List<String> arguments) throws ParseException {
    BenchmarkFlags given = new BenchmarkFlags(arguments, "jdk", "seconds");
    this.harness = harness;
    this.jdks = given.jdks();
    this.seconds = given.whole("seconds").orElse(30);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Path jar = harness.build("shop", "package").resolve("shop-1.jar");
    List<String> source =
        Files.readAllLines(
            harness.workload("shop").resolve("src/main/java/com/acme/shop/Incident.java"));
    MarkdownTable table =
        new MarkdownTable("The planted line's rank and share in the summary", EVENTS);
    boolean missed = false;
    for (Jdk jdk : jdks) {
      boolean hasVirtual = jdk.feature() >= FIRST_WITH_VIRTUAL_THREADS;
      for (boolean virtual : hasVirtual ? List.of(false, true) : List.of(false)) {
        String summary = attach(jar, jdk, virtual);
        harness.progress(summary);
        List<String> cells = EVENTS.stream().map(it -> rankIn(summary, it, source)).toList();
        table.row("JDK " + jdk.version() + (virtual ? ", virtual threads" : ""), cells);
        missed |= cells.contains(MISSED);
      }
    }
    harness.out().println(table);
    if (missed) {
      throw new IOException("a summary lacks a planted line");
    }
  }

  private String attach(Path jar, Jdk jdk, boolean virtual)
      throws IOException, InterruptedException {
    List<String> flags =
        List.of("-Dspring.profiles.active=incident", "-Dspring.threads.virtual.enabled=" + virtual);
    try (ShopServer shop = new ShopServer(jar, jdk.command(flags, List.of()), 0)) {
      shop.load(request -> request < WARM_UP_REQUESTS);
      List<String> options = List.of("--event", "all", "-d", harness.workload("shop").toString());
      List<String> command =
          harness.hotline().attachCommand(shop.jvm().orElseThrow().pid(), 1000L * seconds, options);
      FutureTask<String> attaching = new FutureTask<>(() -> shop.work.run(command));
      new Thread(attaching).start();
      shop.load(request -> !attaching.isDone());
      return attaching.get();
    } catch (ExecutionException e) {
      throw new IOException(String.valueOf(e.getCause()), e);
    }
  }

  private static String rankIn(String summary, String event, List<String> source) {
    int planted =
        IntStream.rangeClosed(1, source.size())
            .filter(line -> source.get(line - 1).endsWith("// planted: " + event))
            .findFirst()
            .orElseThrow();
    List<String> rows =
        summary
            .lines()
            .dropWhile(it -> !it.startsWith(event + ": "))
            .skip(1)
            .takeWhile(it -> it.startsWith(" "))
            .toList();
    Pattern row = Pattern.compile(".*? ([0-9.]+%) .* Incident.java:" + planted + " .*");
    for (int rank = 0; rank < rows.size(); rank++) {
      Matcher found = row.matcher(rows.get(rank));
      if (found.matches()) {
        return (rank + 1) + ", " + found.group(1);
      }
    }
    return MISSED;
  }
}
