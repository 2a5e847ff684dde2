package dev.hotline.bench.speed;

import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.JavaCommands;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.ParseException;

/** Runs the chosen parts of the speed benchmark, and prints each one's table as it ends. */
public final class SpeedBenchmark implements Benchmark {
  private static final int OVERHEAD_PAIRS = 12;
  private static final int PEER_PAIRS = 3;
  private static final int START_UP_PAIRS = 20;
  private static final int COMMAND_PAIRS = 5;

  private final Harness harness;
  private final SpeedOptions options;

  public SpeedBenchmark(Harness harness, List<String> arguments) throws ParseException {
    this.harness = harness;
    this.options = new SpeedOptions(arguments);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    for (Jdk jdk : options.jdks) {
      try (WorkDirectory work = new WorkDirectory()) {
        harness
            .out()
            .printf(
                "Programs on JDK %s, commands on JDK %s. In brackets: 95%% confidence intervals.%n%n",
                jdk.version(), Jdk.CURRENT.version());
        runParts(new JavaCommands(harness, jdk, work), options.keep.orElse(work.file("kept")));
      }
    }
  }

  private void runParts(JavaCommands jvms, Path kept) throws IOException, InterruptedException {
    Optional<Integer> pairs = options.pairs;
    Overhead overhead = new Overhead(jvms, options.seconds, harness);
    LongRecordings recordings = new LongRecordings(jvms, options, kept, harness);
    CommandSpeed commands =
        new CommandSpeed(harness, jvms, recordings, pairs.orElse(COMMAND_PAIRS));
    for (String part : options.parts) {
      harness.progress(part);
      harness
          .out()
          .println(
              switch (part) {
                case "overhead" -> overhead.ofHotline(pairs.orElse(OVERHEAD_PAIRS));
                case "events" -> overhead.ofEvents(pairs.orElse(OVERHEAD_PAIRS));
                case "peers" -> overhead.ofPeers(pairs.orElse(PEER_PAIRS));
                case "startup" -> overhead.atStartUp(pairs.orElse(START_UP_PAIRS));
                case "heap" -> MemoryFootprint.smallHeap(jvms);
                case "memory" -> MemoryFootprint.measure(recordings, options);
                case "report" -> commands.report();
                case "scaling" -> commands.scaling(options.shortIntervalMicros);
                case "annotate" -> commands.annotate();
                default -> throw new IllegalArgumentException(part);
              });
    }
  }
}
