package dev.hotline.cli.launch;

import static java.util.Objects.requireNonNull;

import dev.hotline.format.ProfileReader;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * One build by Gradle. Its daemon outlives the command and may be older than it, so an init script
 * gives the agent to the processes that the daemon starts.
 */
final class GradleRun implements AutoCloseable {
  private static final String SCRIPT = "hotline.gradle";
  private static final String FLAGS = "flags";
  private static final String ASKED = "asked";
  private static final String STARTED = "started";
  private static final long PATIENCE_SECONDS = 15;

  private final Path script;
  private final Path exchange;

  /** The script stays beside the agent, since Gradle compiles and configures anew for a new one. */
  GradleRun(Path agentJar, String flags) throws IOException {
    try (InputStream in = requireNonNull(GradleRun.class.getResourceAsStream(SCRIPT))) {
      script = AgentJar.putBeside(agentJar, SCRIPT, in.readAllBytes());
    }
    exchange = Files.createTempDirectory(agentJar.getParent(), "gradle");
    Files.writeString(exchange.resolve(FLAGS), flags);
    Files.createFile(exchange.resolve(ASKED));
    Files.createFile(exchange.resolve(STARTED));
  }

  static boolean isGradle(Path executable) {
    return executable.getFileName().toString().matches("(?i)gradlew?(\\.bat)?");
  }

  /** They go right after the command's name. */
  List<String> arguments() {
    return List.of("--init-script", script.toString(), "-Dhotline.run=" + exchange);
  }

  /** Those that would have started a JVM. */
  List<String> skippedTasks() throws IOException {
    List<String> started = Files.readAllLines(exchange.resolve(STARTED));
    return Files.readAllLines(exchange.resolve(ASKED)).stream()
        .filter(task -> !started.contains(task))
        .distinct()
        .toList();
  }

  /** The daemon ends a cancelled build's JVMs only after the command has gone. */
  static void awaitJvmsOf(Path profile) throws IOException {
    Map<Long, Long> unfinished = new HashMap<>();
    ProfileReader.read(
        profile,
        recording ->
            block -> {
              if (block instanceof Run facts && facts.has(Fact.PID)) {
                unfinished.put(recording, facts.number(Fact.PID));
              } else if (block instanceof Status status && status.ended()) {
                unfinished.remove(recording);
              }
            });
    unfinished.values().stream()
        .flatMap(pid -> ProcessHandle.of(pid).stream())
        .map(jvm -> jvm.onExit().completeOnTimeout(jvm, PATIENCE_SECONDS, TimeUnit.SECONDS))
        .toList()
        .forEach(exit -> exit.join());
  }

  @Override
  public void close() throws IOException {
    for (String name : List.of(FLAGS, ASKED, STARTED, "")) {
      Files.deleteIfExists(exchange.resolve(name));
    }
  }
}
