package dev.hotline.annotator.launch;

import static java.util.stream.Collectors.joining;

import dev.hotline.agent.AgentOptions;
import dev.hotline.annotator.source.JdkSources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts the agent into a command: as flags where it is {@code java}, or else in its environment. */
public final class AgentCommand {
  private static final String TOOL_OPTIONS = "JAVA_TOOL_OPTIONS";

  // From this version the JVM warns about native access, and older ones refuse or mind the flag.
  private static final int WARNS_ON_NATIVE_ACCESS = 24;

  private final List<String> command;
  private final List<String> moreFlags;
  private final Path workingDirectory;
  private final Map<String, String> environment;
  private final Path executable;

  /**
   * Looks the command up.
   *
   * @param moreFlags for each of its JVMs
   * @throws IOException with the remedy, if there is no such program
   */
  public AgentCommand(
      List<String> command,
      List<String> moreFlags,
      Path workingDirectory,
      Map<String, String> environment)
      throws IOException {
    this.command = command;
    this.moreFlags = moreFlags;
    this.workingDirectory = workingDirectory;
    this.environment = environment;
    String name = command.get(0);
    this.executable =
        find(name)
            .orElseThrow(
                () ->
                    new IOException(
                        "cannot run '"
                            + name
                            + "': there is no such executable; check its name, its permissions and"
                            + " the PATH"));
  }

  private Optional<Path> find(String name) {
    Stream<String> directories =
        name.contains("/") || name.contains(File.separator)
            ? Stream.of("")
            : Stream.of(
                environment.getOrDefault("PATH", "/usr/bin:/bin").split(File.pathSeparator, -1));
    List<String> suffixes = List.of((";" + environment.getOrDefault("PATHEXT", "")).split(";", -1));
    return directories
        .flatMap(
            directory ->
                suffixes.stream().map(s -> workingDirectory.resolve(directory).resolve(name + s)))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** The process to start, with this program's own standard streams. */
  ProcessBuilder with(Path agentJar, AgentOptions options) throws IOException {
    List<String> flags = new ArrayList<>();
    flags.add("-XX:+UnlockDiagnosticVMOptions");
    flags.add("-XX:+DebugNonSafepoints");
    flags.addAll(moreFlags);
    flags.add("-javaagent:" + agentJar + "=" + options);

    List<String> words = new ArrayList<>(command);
    ProcessBuilder process =
        new ProcessBuilder(words).directory(workingDirectory.toFile()).inheritIO();
    if (executable.getFileName().toString().matches("(?i)javaw?(\\.exe)?")) {
      if (featureVersion() >= WARNS_ON_NATIVE_ACCESS) {
        flags.add("--enable-native-access=ALL-UNNAMED");
      }
      words.addAll(1, flags);
    } else {
      String ours = flags.stream().map(AgentCommand::quoted).collect(joining(" "));
      process.environment().merge(TOOL_OPTIONS, ours, (theirs, added) -> added + " " + theirs);
    }
    return process;
  }

  /** 0 where the launcher is not in a JDK, as a version manager's shim is not. */
  private int featureVersion() throws IOException {
    String version = JdkSources.versionOf(executable.toRealPath().resolve("../..").normalize());
    String feature = version.split("\\.", 2)[0];
    return feature.matches("\\d{1,4}") ? Integer.parseInt(feature) : 0;
  }

  /** The JVM knows both kinds of quote, and no escapes. */
  static String quoted(String flag) {
    return flag.matches("[^\\s'\"]*") ? flag : "\"" + flag.replace("\"", "\"'\"'\"") + "\"";
  }
}
