package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.ParseException;

/** The entry of {@code benchmarks/run}: picks the benchmark and the exit code. */
public final class Main {
  private static final String USAGE =
      "usage: benchmarks/run "
          + AccuracyOptions.USAGE
          + "\n       benchmarks/run "
          + Boxing.USAGE
          + "\n       benchmarks/run "
          + RealBenchmark.USAGE
          + "\n       benchmarks/run "
          + AttachBenchmark.USAGE
          + "\n       benchmarks/run "
          + CountBenchmark.USAGE
          + "\n       benchmarks/run "
          + CoverageBenchmark.USAGE
          + "\n       benchmarks/run "
          + DiffBenchmark.USAGE
          + "\n       benchmarks/run "
          + ServiceBenchmark.USAGE
          + "\n       benchmarks/run "
          + SpeedOptions.USAGE;

  private Main() {}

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
      List<String> options = arguments.subList(1, arguments.size());
      switch (arguments.get(0)) {
        case "accuracy":
        case "boxing":
          new AccuracyBenchmark(root, arguments.get(0).equals("boxing"), out, err)
              .run(AccuracyOptions.parse(options, List.of(Suite.values())));
          return 0;
        case "real":
          new RealBenchmark(root, options, out, err).run();
          return 0;
        case "attach":
          new AttachBenchmark(root, out, err)
              .run(AccuracyOptions.parse(options, List.of(Suite.KNOWN_COST)));
          return 0;
        case "count":
          new CountBenchmark(root, out, err).run(AccuracyOptions.parse(options, List.of()).jdks);
          return 0;
        case "coverage":
          new CoverageBenchmark(root, out, err).run(AccuracyOptions.parse(options, List.of()).jdks);
          return 0;
        case "diff":
          new DiffBenchmark(root, out, err).run(AccuracyOptions.parse(options, List.of()).jdks);
          return 0;
        case "service":
          new ServiceBenchmark(root, options, out, err).run();
          return 0;
        case "speed":
          new SpeedBenchmark(root, out, err).run(new SpeedOptions(options));
          return 0;
        default:
          throw new ParseException("there is no benchmark named " + arguments.get(0));
      }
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
