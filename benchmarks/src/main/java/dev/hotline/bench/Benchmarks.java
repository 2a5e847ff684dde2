package dev.hotline.bench;

import static java.util.stream.Collectors.joining;

import dev.hotline.bench.accuracy.AccuracyBenchmark;
import dev.hotline.bench.accuracy.AccuracyOptions;
import dev.hotline.bench.accuracy.CoverageBenchmark;
import dev.hotline.bench.accuracy.DiffBenchmark;
import dev.hotline.bench.attach.AttachBenchmark;
import dev.hotline.bench.causes.CausesBenchmark;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.libraries.RealBenchmark;
import dev.hotline.bench.service.IncidentBenchmark;
import dev.hotline.bench.service.ServiceBenchmark;
import dev.hotline.bench.speed.CountBenchmark;
import dev.hotline.bench.speed.JmhBenchmark;
import dev.hotline.bench.speed.SpeedBenchmark;
import dev.hotline.bench.speed.SpeedOptions;
import dev.hotline.bench.staleness.EditsBenchmark;
import dev.hotline.bench.staleness.HintsBenchmark;
import dev.hotline.bench.staleness.StalenessBenchmark;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.ParseException;

/** The entry of {@code benchmarks/run}: picks the benchmark and the exit code. */
public final class Benchmarks {
  private static final List<Choice> CHOICES =
      List.of(
          new Choice("accuracy", AccuracyOptions.USAGE, AccuracyBenchmark::plain),
          new Choice("boxing", AccuracyOptions.USAGE, AccuracyBenchmark::boxing),
          new Choice("real", RealBenchmark.USAGE, RealBenchmark::new),
          new Choice("attach", AccuracyOptions.USAGE, AttachBenchmark::new),
          new Choice("causes", CausesBenchmark.USAGE, CausesBenchmark::new),
          new Choice("count", "", CountBenchmark::new),
          new Choice("coverage", "", CoverageBenchmark::new),
          new Choice("diff", DiffBenchmark.USAGE, DiffBenchmark::new),
          new Choice("edits", EditsBenchmark.USAGE, EditsBenchmark::new),
          new Choice("hints", HintsBenchmark.USAGE, HintsBenchmark::new),
          new Choice("incident", IncidentBenchmark.USAGE, IncidentBenchmark::new),
          new Choice("jmh", JmhBenchmark.USAGE, JmhBenchmark::new),
          new Choice("service", ServiceBenchmark.USAGE, ServiceBenchmark::new),
          new Choice("staleness", StalenessBenchmark.USAGE, StalenessBenchmark::new),
          new Choice("speed", SpeedOptions.USAGE, SpeedBenchmark::new));

  private static final String USAGE =
      CHOICES.stream().map(Choice::usage).collect(joining("\n       ", "usage: ", ""));

  private interface Parser {
    Benchmark parse(Harness harness, List<String> arguments) throws ParseException;
  }

  private record Choice(String name, String options, Parser parser) {
    String usage() {
      return ("benchmarks/run " + name + " [--jdk HOME]... " + options).strip();
    }
  }

  private Benchmarks() {}

  /** Takes the root of the checkout, which the script supplies, and then the user's arguments. */
  public static void main(String[] args) throws InterruptedException {
    List<String> arguments = List.of(args).subList(1, args.length);
    System.exit(run(Path.of(args[0]), arguments, System.out, System.err));
  }

  static int run(Path root, List<String> arguments, PrintStream out, PrintStream err)
      throws InterruptedException {
    if (arguments.contains("--help") || arguments.contains("-h")) {
      out.println(USAGE);
      return 0;
    }
    try {
      if (arguments.isEmpty()) {
        throw new ParseException("name a benchmark");
      }
      String name = arguments.get(0);
      Choice choice =
          CHOICES.stream()
              .filter(it -> it.name.equals(name))
              .findAny()
              .orElseThrow(() -> new ParseException("there is no benchmark named " + name));
      choice
          .parser
          .parse(new Harness(root, out, err), arguments.subList(1, arguments.size()))
          .run();
      return 0;
    } catch (ParseException e) {
      err.println("benchmark: " + e.getMessage());
      err.println(USAGE);
      return 2;
    } catch (IOException e) {
      err.println("benchmark: " + e.getMessage());
      return 1;
    }
  }
}
