package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;

/** Runs the chosen parts of the speed benchmark, and prints each one's table as it ends. */
final class SpeedBenchmark {
  private static final int OVERHEAD_PAIRS = 12;
  private static final int PEER_PAIRS = 3;
  private static final int START_UP_PAIRS = 20;
  private static final int COMMAND_PAIRS = 5;

  private final Path root;
  private final PrintStream out;
  private final PrintStream progress;

  SpeedBenchmark(Path root, PrintStream out, PrintStream progress) {
    this.root = root.toAbsolutePath();
    this.out = out;
    this.progress = progress;
  }

  void run(SpeedOptions options) throws IOException, InterruptedException {
    for (Jdk jdk : options.jdks) {
      try (Scratch scratch = new Scratch()) {
        out.printf(
            "Programs on JDK %s, commands on JDK %s. In brackets: 95%% confidence intervals.%n%n",
            jdk.version(), Jdk.current().version());
        run(options, new Targets(root, jdk, scratch), options.keep.orElse(scratch.file("kept")));
      }
    }
  }

  private void run(SpeedOptions options, Targets targets, Path kept)
      throws IOException, InterruptedException {
    Optional<Integer> pairs = options.pairs;
    Overhead overhead = new Overhead(targets, options.seconds, progress);
    Recordings recordings = new Recordings(targets, options, kept, progress);
    CommandSpeed commands =
        new CommandSpeed(root, targets, recordings, pairs.orElse(COMMAND_PAIRS));
    for (String part : options.parts) {
      progress.printf("benchmark: %s%n", part);
      switch (part) {
        case "overhead":
          out.println(overhead.ofHotline(pairs.orElse(OVERHEAD_PAIRS)));
          break;
        case "peers":
          out.println(overhead.ofPeers(pairs.orElse(PEER_PAIRS)));
          break;
        case "startup":
          out.println(overhead.atStartUp(pairs.orElse(START_UP_PAIRS)));
          break;
        case "heap":
          out.println(Memory.smallHeap(targets));
          break;
        case "memory":
          out.println(Memory.measure(recordings, options));
          break;
        case "report":
          out.println(commands.report());
          break;
        case "scaling":
          out.println(commands.scaling(options.shortIntervalMicros));
          break;
        case "annotate":
          out.println(commands.annotate());
          break;
        default:
          throw new IllegalArgumentException(part);
      }
    }
  }
}
