package dev.hotline.cli.launch;

import static java.util.stream.Collectors.joining;

import dev.hotline.agent.AgentOptions;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.JdkRelease;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the agent into a command: as flags where it is {@code java}, or else in its environment. */
public final class AgentCommand {
  private static final String TOOL_OPTIONS = "JAVA_TOOL_OPTIONS";
  private static final List<String> EXACT_LINES =
      List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

  // From this version the JVM warns about native access, and older ones refuse or mind the flag.
  private static final int WARNS_ON_NATIVE_ACCESS = 24;

  // Words in which a shell would only remove quotes, perhaps in another directory.
  private static final Pattern PART =
      Pattern.compile("[\\w@%+=:,./-]++|'[^']*+'|\"[^\"$`\\\\]*+\"");
  private static final Pattern WORD = Pattern.compile("(?:" + PART + ")++");
  private static final Pattern PLAIN_LINE =
      Pattern.compile(" *+(?:cd ++(?!-)(" + WORD + ") *+&& *+)?((?:" + WORD + " *+)++)");
  private static final List<String> TO_STDERR = List.of("sh", "-c", "exec \"$@\" >&2", "sh");

  private final List<String> prefix;
  private final List<String> command;
  private final List<String> moreFlags;
  private final Path workingDirectory;
  private final Map<String, String> environment;
  private final Path executable;
  private final Optional<ExactCommand> exact;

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
    this(List.of(), command, moreFlags, workingDirectory, environment);
  }

  private AgentCommand(
      List<String> prefix,
      List<String> command,
      List<String> moreFlags,
      Path workingDirectory,
      Map<String, String> environment)
      throws IOException {
    this.prefix = prefix;
    this.command = command;
    this.exact = prefix.isEmpty() ? ExactCommand.of(command) : Optional.empty();
    this.moreFlags = moreFlags;
    this.workingDirectory = workingDirectory;
    this.environment = environment;
    String name = command.get(0);
    this.executable =
        find(name)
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
    AgentCommand shell =
        new AgentCommand(
            TO_STDERR, List.of("sh", "-c", line), moreFlags, workingDirectory, environment);
    Matcher plain = PLAIN_LINE.matcher(line);
    if (!plain.matches()) {
      return shell;
    }
    Path directory =
        workingDirectory.resolve(plain.group(1) == null ? "" : unquoted(plain.group(1)));
    List<String> words =
        WORD.matcher(plain.group(2)).results().map(it -> unquoted(it.group())).toList();
    try {
      return Files.isDirectory(directory)
          ? new AgentCommand(TO_STDERR, words, moreFlags, directory, environment)
          : shell;
    } catch (ExplainedException e) {
      return shell; // It may begin with a variable, or with a word of the shell's own.
    }
  }

  private static String unquoted(String word) {
    return PART.matcher(word)
        .results()
        .map(part -> part.group().replaceFirst("(?s)^['\"](.*).$", "$1"))
        .collect(joining());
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
    words.addAll(0, prefix);
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(workingDirectory.toFile()).inheritIO();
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
    Process process = builder.start();
    return new ChildProcess.Started(process.pid(), () -> process.onExit().join().exitValue());
  }

  private boolean isJava() {
    return executable.getFileName().toString().matches("(?i)javaw?(\\.exe)?");
  }

  private boolean mayBeHotSpot() throws IOException {
    return !isJava() || !Files.exists(home().resolve("lib/j9vm"));
  }

  private boolean mayBeForeign() {
    return isJava()
        ? ForeignJvm.isLauncherOfOne(executable.toFile())
        : ForeignJvm.mayBeStartedBy(command, workingDirectory, environment);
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
