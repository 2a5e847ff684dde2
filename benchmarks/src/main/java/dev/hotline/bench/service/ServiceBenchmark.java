package dev.hotline.bench.service;

import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.JavaCommands;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.ParseException;

/** What a Spring Boot service under load pays for Hotline, and for async-profiler. */
public final class ServiceBenchmark implements Benchmark {
  public static final String USAGE = "[--pairs N] [--requests N]";

  private static final int ATTACHED_SECONDS = 10;
  private static final Pattern AGENT_ROW = Pattern.compile("([0-9.]+)% +Hotline agent");
  private static final Pattern LISTED_LINE = Pattern.compile("(?m)^ *\\d+ .*new ObjectMapper.*");

  private final HotlineCli hotline;
  private final List<Jdk> jdks;
  private final int pairs;
  private final int requests;
  private final Harness harness;

  public ServiceBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    BenchmarkFlags given = new BenchmarkFlags(arguments, "jdk", "pairs", "requests");
    this.hotline = harness.hotline();
    this.jdks = given.jdks();
    this.pairs = given.whole("pairs").orElse(3);
    this.requests = given.whole("requests").orElse(10_000);
    if (pairs < 2) {
      throw new ParseException("an interval needs at least 2 --pairs");
    }
  }

  @Override
  public void run() throws IOException, InterruptedException {
    Path jar = harness.build("shop", "package").resolve("shop-1.jar");
    for (Jdk jdk : jdks) {
      try (WorkDirectory work = new WorkDirectory()) {
        JavaCommands jvms = new JavaCommands(harness, jdk, work);
        PairedTrials started = new PairedTrials();
        PairedTrials attached = new PairedTrials();
        for (int pair = 0; pair < pairs; pair++) {
          harness.progress("pair %d of %d on JDK %s".formatted(pair + 1, pairs, jdk.version()));
          underRun(jar, jvms, pair % 2, started);
          acrossAttach(jar, jvms, pair % 2, attached);
        }
        harness.out().println(started.table("`shop` under `run`, JDK " + jdk.version()));
        harness.out().println(attached.table("`shop` across an attach, JDK " + jdk.version()));
      }
    }
  }

  private void underRun(Path jar, JavaCommands jvms, int cpu, PairedTrials trials)
      throws IOException, InterruptedException {
    String java = jvms.jdk.java().toString();
    List<String> peerJava = jvms.jdk.command(jvms.asyncProfiler(1), List.of());
    Phaser both = new Phaser(2);
    try (ShopServer our =
            new ShopServer(jar, hotline.command("run", "--interval", "1ms", "--", java), cpu);
        ShopServer peer = new ShopServer(jar, peerJava, 1 - cpu)) {
      trials.add(
          our,
          shop -> {
            Map<String, Double> figures = life(shop, both);
            figures.put("The row \"Hotline agent\", %", agentRow(shop));
            return figures;
          },
          peer,
          shop -> life(shop, both));
      checkListing(our);
    }
  }

  private Map<String, Double> life(ShopServer shop, Phaser both)
      throws IOException, InterruptedException {
    Map<String, Double> figures = new LinkedHashMap<>();
    try {
      shop.load(request -> request < requests);
      both.arriveAndAwaitAdvance();
      put(figures, "Warm", shop.load(request -> request < requests));
      figures.put("CPU seconds, from start to end", shop.stop());
    } finally {
      both.arriveAndDeregister();
    }
    return figures;
  }

  private void acrossAttach(Path jar, JavaCommands jvms, int cpu, PairedTrials trials)
      throws IOException, InterruptedException {
    List<String> java = jvms.jdk.command(List.of(), List.of());
    Phaser both = new Phaser(2);
    try (ShopServer our = new ShopServer(jar, java, cpu);
        ShopServer peer = new ShopServer(jar, java, 1 - cpu)) {
      trials.add(
          our,
          shop ->
              visit(
                  shop,
                  both,
                  pid -> hotline.attachCommand(pid, 1000L * ATTACHED_SECONDS, List.of())),
          peer,
          shop -> visit(shop, both, pid -> jvms.attachAsyncProfiler(pid, ATTACHED_SECONDS)));
      checkListing(our);
    }
  }

  private Map<String, Double> visit(ShopServer shop, Phaser both, LongFunction<List<String>> attach)
      throws IOException, InterruptedException {
    Map<String, Double> figures = new LinkedHashMap<>();
    try {
      shop.load(request -> request < 2 * requests);
      both.arriveAndAwaitAdvance();
      put(figures, "Before", shop.load(forSeconds(ATTACHED_SECONDS)));
      List<String> command = attach.apply(shop.jvm().orElseThrow().pid());
      FutureTask<String> attaching = new FutureTask<>(() -> shop.work.run(command));
      new Thread(attaching).start();
      put(figures, "Attached", shop.load(forSeconds(ATTACHED_SECONDS + 2)));
      attaching.get();
      both.arriveAndAwaitAdvance();
      put(figures, "Afterwards", shop.load(forSeconds(ATTACHED_SECONDS)));
    } catch (ExecutionException e) {
      throw new IOException(String.valueOf(e.getCause()), e);
    } finally {
      both.arriveAndDeregister();
    }
    return figures;
  }

  private static IntPredicate forSeconds(int seconds) {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    return request -> System.nanoTime() - end < 0;
  }

  private static void put(Map<String, Double> figures, String when, Load load) {
    figures.put(when + ": requests a second", load.perSecond());
    figures.put(when + ": those in the worst second", load.inWorstSecond());
    figures.put(when + ": 99th percentile, ms", load.tailMillis());
  }

  private double agentRow(ShopServer shop) throws IOException, InterruptedException {
    Matcher row = AGENT_ROW.matcher(shop.work.run(hotline.command("report", "--raw")));
    return row.find() ? Double.parseDouble(row.group(1)) : 0;
  }

  private void checkListing(ShopServer shop) throws IOException, InterruptedException {
    String sources = harness.workload("shop").toString();
    String listing =
        shop.work.run(
            hotline.command(
                "annotate",
                "--source",
                "-d",
                sources,
                "--charge-to",
                "com.acme.*",
                "--include-file",
                "*OrderService.java"));
    Matcher line = LISTED_LINE.matcher(listing);
    if (!line.find()) {
      throw new IOException("the listing of OrderService.java lacks its samples:\n" + listing);
    }
    harness.progress(line.group());
  }
}
