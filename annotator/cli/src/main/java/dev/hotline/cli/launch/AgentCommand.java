package dev.hotline.cli.launch;

import static java.util.stream.Collectors.joining;

import dev.hotline.agent.AgentOptions;
import dev.hotline.cli.system.ExactCommand;
import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.cli.system.Shell;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.JdkRelease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts the agent into a command: as flags where it is {@code java}, or else in its environment. */
public final class AgentCommand {
  private static final String TOOL_OPTIONS = "JAVA_TOOL_OPTIONS";
  private static final List<String> EXACT_LINES =
      List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

  // From this version the JVM warns about native access, and older ones refuse or mind the flag.
  private static final int WARNS_ON_NATIVE_ACCESS = 24;

  private final Shell shell = OperatingSystem.current().shell();
  private final Way way;
  private final List<String> command;
  private final List<String> moreFlags;
  private final Path workingDirectory;
  private final Map<String, String> environment;
  private final Path executable;
  private final Optional<ExactCommand> exact;

  /** How the command's words are started. */
  private enum Way {
    DIRECTLY,
    TO_STDERR,
    /** The second word is a line for the shell, whose stdout goes to stderr. */
    INTERPRETED
  }

  /**
   * Looks the command up. What this process has open by now, the command will have too.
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
    this(Way.DIRECTLY, command, moreFlags, workingDirectory, environment);
  }

  private AgentCommand(
      Way way,
      List<String> command,
      List<String> moreFlags,
      Path workingDirectory,
      Map<String, String> environment)
      throws IOException {
    this.way = way;
    this.command = command;
    this.exact = way == Way.DIRECTLY ? ExactCommand.of(command) : Optional.empty();
    this.moreFlags = moreFlags;
    this.workingDirectory = workingDirectory;
    this.environment = environment;
    String name = command.get(0);
    this.executable =
        shell
            .find(name, workingDirectory, environment)
            .orElseThrow(
                () ->
                    new ExplainedException(
                        "cannot run '"
                            + name
                            + "': there is no such executable; check its name, its permissions and"
                            + " the PATH"));
  }

  /**
   * A shell's command line, whose stdout goes to stderr. A plain one is taken apart, so that {@code
   * java} and Gradle get the agent as they do under {@code run}.
   */
  public static AgentCommand ofLine(
      String line, List<String> moreFlags, Path workingDirectory, Map<String, String> environment)
      throws IOException {
    Shell shell = OperatingSystem.current().shell();
    AgentCommand whole =
        new AgentCommand(
            Way.INTERPRETED, List.of(shell.name(), line), moreFlags, workingDirectory, environment);
    Optional<Shell.PlainLine> plain = shell.takeApart(line);
    if (plain.isEmpty()) {
      return whole;
    }
    try {
      Path directory = workingDirectory.resolve(plain.get().directory());
      return Files.isDirectory(directory)
          ? new AgentCommand(Way.TO_STDERR, plain.get().words(), moreFlags, directory, environment)
          : whole;
    } catch (ExplainedException | InvalidPathException e) {
      return whole; // It may begin with a variable, or with a word of the shell's own.
    }
  }

  /**
   * How a command has ended.
   *
   * @param skippedTasks those of a build that would have started a JVM
   */
  record Ending(int exit, List<String> skippedTasks) {}

  /** Runs it to its end, with this program's own standard streams. */
  Ending run(ChildProcess child, Path agentJar, AgentOptions options, Path profile)
      throws IOException {
    boolean hasLibrary = AgentJar.loadLibrary(agentJar).isPresent();
    List<String> flags = flags(agentJar, hasLibrary, options, profile);
    String line = flags.stream().map(AgentCommand::quoted).collect(joining(" "));
    if (!GradleRun.isGradle(executable)) {
      List<String> arguments = isJava() ? flags : List.of();
      return new Ending(
          child.run(() -> start(hasLibrary, arguments, isJava() ? "" : line)), List.of());
    }
    try (GradleRun gradle = new GradleRun(agentJar, line)) {
      // With no daemon to keep it, the variable also reaches the JVMs that a plugin starts itself.
      String variable = command.contains("--no-daemon") ? line : "";
      int exit = child.run(() -> start(hasLibrary, gradle.arguments(), variable));
      if (exit != 0 && Files.exists(profile)) {
        GradleRun.awaitJvmsOf(profile);
      }
      return new Ending(exit, gradle.skippedTasks());
    }
  }

  private List<String> flags(Path agentJar, boolean hasLibrary, AgentOptions options, Path profile)
      throws IOException {
    List<String> flags = new ArrayList<>(EXACT_LINES);
    flags.addAll(moreFlags);
    if (Stream.concat(command.stream(), environment.values().stream())
        .anyMatch(text -> text.contains("-Xcheck:jni"))) {
      flags.add("-XX:+AllowUserSignalHandlers"); // Or it reports async-profiler's on stdout.
    }
    AgentOptions appending = options.appendingTo(ExactCommand.inAscii(profile));
    boolean natively = hasLibrary && !options.needsJavaAgent() && mayBeHotSpot() && !mayBeForeign();
    flags.addAll(loading(agentJar, appending, natively));
    if (!natively && isJava() && featureVersion() >= WARNS_ON_NATIVE_ACCESS) {
      flags.add("--enable-native-access=ALL-UNNAMED");
    }
    return flags;
  }

  /** The same flags as the text of a Java argument file, for JVMs that another tool starts. */
  public static String argumentFile(Path agentJar, Path profile) {
    AgentOptions options = new AgentOptions(Map.of()).appendingTo(profile);
    boolean natively = AgentJar.loadLibrary(agentJar).isPresent();
    return Stream.concat(EXACT_LINES.stream(), loading(agentJar, options, natively).stream())
        .map(
            flag -> flag.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r"))
        .collect(joining("\"\n\"", "\"", "\"\n"));
  }

  /** A Java agent would upset a class archive, an AOT cache and a trimmed runtime. */
  private static List<String> loading(Path agentJar, AgentOptions options, boolean natively) {
    return natively
        ? List.of("-Dsun.boot.library.path=" + agentJar.getParent(), "-Xrunhotline:" + options)
        : List.of("-javaagent:" + agentJar + "=" + options);
  }

  /**
   * @param arguments go right after the command's name
   * @param toolOptions for each JVM that it starts, or an empty string
   */
  private ChildProcess.Started start(boolean hasLibrary, List<String> arguments, String toolOptions)
      throws IOException {
    return hasLibrary && exact.isPresent()
        ? start(exact.get(), arguments, toolOptions)
        : start(arguments, toolOptions);
  }

  private ChildProcess.Started start(ExactCommand given, List<String> arguments, String toolOptions)
      throws IOException {
    List<String> words = given.words();
    words.addAll(1, arguments.stream().map(ExactCommand::bytesOf).toList());
    ChildEnvironment variables = new ChildEnvironment(given.variables());
    variables.prepend(TOOL_OPTIONS, ExactCommand.bytesOf(toolOptions));
    int pid = given.start(executable.toFile(), words, variables.entries());
    return new ChildProcess.Started(pid, () -> ExactCommand.await(pid));
  }

  private ChildProcess.Started start(List<String> arguments, String toolOptions)
      throws IOException {
    List<String> words = new ArrayList<>(command);
    words.addAll(1, arguments);
    ProcessBuilder builder =
        way == Way.INTERPRETED
            ? shell.interpreting(command.get(1))
            : shell.starting(executable, words, way == Way.TO_STDERR);
    builder.directory(workingDirectory.toFile());
    Map<String, String> own = builder.environment();
    List<String> before = own.entrySet().stream().map(Object::toString).toList();
    ChildEnvironment variables = new ChildEnvironment(before);
    variables.prepend(TOOL_OPTIONS, toolOptions);
    // An entry that is left alone keeps its bytes.
    own.entrySet().removeIf(entry -> !variables.entries().contains(entry.toString()));
    variables.entries().stream()
        .filter(entry -> !before.contains(entry))
        .map(entry -> entry.split("=", 2))
        .forEach(entry -> own.put(entry[0], entry[1]));
    return ChildProcess.start(builder);
  }

  private boolean isJava() {
    return executable.getFileName().toString().matches("(?i)javaw?(\\.exe)?");
  }

  private boolean mayBeHotSpot() throws IOException {
    return !isJava() || !Files.exists(home().resolve("lib/j9vm"));
  }

  private boolean mayBeForeign() {
    return ForeignJvm.mayBeStartedBy(executable.toFile(), command, workingDirectory, environment);
  }

  private Path home() throws IOException {
    return executable.toRealPath().resolve("../..").normalize();
  }

  /** 0 where the launcher is not in a JDK, as a version manager's shim is not. */
  private int featureVersion() throws IOException {
    String feature = JdkRelease.versionOf(home()).split("\\.", 2)[0];
    return feature.matches("\\d{1,4}") ? Integer.parseInt(feature) : 0;
  }

  /** The JVM knows both kinds of quote, and no escapes. */
  static String quoted(String flag) {
    return flag.matches("[^\\s'\"]*") ? flag : "\"" + flag.replace("\"", "\"'\"'\"") + "\"";
  }
}
