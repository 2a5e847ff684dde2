package dev.hotline.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.cli.Main;
import dev.hotline.cli.command.Console;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A test's own working, home and temporary directories, and the processes that it starts there. Use
 * it as {@code @RegisterExtension final Sandbox box = new Sandbox()}.
 *
 * <p>A command is given as words. A list among them is spread out, and anything else is a string.
 */
public final class Sandbox implements BeforeEachCallback, AfterEachCallback {
  public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  private static final String NOBODY = "65534";

  private final List<Running> started = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private Path root = Path.of("");
  private Path hotlineJar = CHECKOUT.resolve("annotator/target/hotline.jar");
  private List<String> user = List.of();

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    root = Files.createTempDirectory("e2e").toRealPath();
    for (String name : List.of("work", "home", "tmp", "programs", "logs")) {
      Files.createDirectory(root.resolve(name));
    }
    Programs.copyTo(programs());
    environment.put("HOME", root.resolve("home").toString());
    environment.put("PATH", System.getenv("PATH"));
    environment.put("LC_ALL", "C.UTF-8");
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    started.forEach(Running::kill);
    try (Stream<Path> files = Files.walk(root)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  /** A path in the working directory, which starts empty. */
  public Path file(String name) {
    return root.resolve("work").resolve(name);
  }

  /** The temporary directory of Hotline and of each {@link #java}. */
  public Path temporary() {
    return root.resolve("tmp");
  }

  /** The directory with the classes and sources of the {@link Programs}. */
  public Path programs() {
    return root.resolve("programs");
  }

  /** The number of the line in a program's source that ends in this comment. */
  public int lineOf(String program, String comment) throws IOException {
    List<String> source = Files.readAllLines(programs().resolve(program + ".java"));
    return IntStream.rangeClosed(1, source.size())
        .filter(number -> source.get(number - 1).endsWith("// " + comment))
        .findFirst()
        .orElseThrow();
  }

  /** Writes an executable shell script into the working directory. */
  public Path script(String name, String text) throws IOException {
    Path script = Files.writeString(file(name), "#!/bin/sh\n" + text);
    script.toFile().setExecutable(true, false);
    return script;
  }

  /** Words that run a command under a limit such as {@code -n 1024}, or else skip the test. */
  public List<String> under(String limit) throws Exception {
    assumeTrue(exec("sh", "-c", "ulimit " + limit).exit() == 0, "'ulimit " + limit + "' is denied");
    return List.of("sh", "-c", "ulimit " + limit + " && exec \"$@\"", "sh");
  }

  /** Words that run a command after mounts that only it sees, or else skip the test. */
  public List<String> withMounts(String script) throws Exception {
    Host.assumeInstalled("unshare");
    assumeTrue(
        exec("unshare", "--mount", "mount", "-t", "tmpfs", "tmpfs", temporary()).exit() == 0,
        "this user may not mount");
    return List.of("unshare", "--mount", "sh", "-ec", script + "; exec \"$@\"", "sh");
  }

  public void setVariable(String name, String value) {
    environment.put(name, value);
  }

  /** Runs every later command as a user who is not root, or else skips the test. */
  public void dropRoot() throws Exception {
    if (Host.isRoot()) {
      Host.assumeInstalled("setpriv");
      hotlineJar = Files.copy(hotlineJar, root.resolve("hotline.jar"));
      exec("chown", "-R", NOBODY, root).succeeded();
      user = List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");
      assumeTrue(exec(Jdk.CURRENT.java(), "-version").exit() == 0, "only root can run this JDK");
    }
  }

  /** Undoes {@link #dropRoot} for every later command. */
  public void regainRoot() {
    user = List.of();
  }

  /** A {@code java} command that has the {@link Programs} on its class path. */
  public List<String> java(Jdk jdk, Object... words) {
    return spread(jdk.java(), "-Djava.io.tmpdir=" + temporary(), "-cp", programs(), words);
  }

  /** The flag that loads the bare agent. */
  public static String agent(String options) {
    Path jar = CHECKOUT.resolve("agent/target/hotline-agent.jar");
    return "-javaagent:" + jar + (options.isEmpty() ? "" : "=" + options);
  }

  /** The {@code hotline} command, for {@link #start}. */
  public List<String> hotlineCommand(Object... words) {
    return spread(
        Jdk.CURRENT.java(),
        List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + temporary()),
        user.isEmpty() ? SharedArchive.FLAGS : List.of(),
        List.of("-jar", hotlineJar),
        words);
  }

  public Result hotline(Object... words) throws Exception {
    return exec(hotlineCommand(words));
  }

  /**
   * The report for these options and profiles, or with none for the default profile. It is made in
   * this JVM, which is warm.
   */
  public ParsedReport report(Object... words) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(out, new PrintStream(err, true, UTF_8), file(""), environment, "hotline");
    int exit = Main.run(spread("report", "--format", "json", words), console);
    return ParsedReport.parse(
        new Result(exit, out.toString(UTF_8), err.toString(UTF_8)).succeeded().out());
  }

  public Result exec(Object... words) throws Exception {
    return start(words).finish();
  }

  /** Starts a process, which is killed if it outlives the test. */
  public Running start(Object... words) throws IOException {
    ProcessBuilder command = new ProcessBuilder(spread(user, words)).directory(file("").toFile());
    command.environment().clear();
    command.environment().putAll(environment);
    Running running = new Running(command, root.resolve("logs"));
    started.add(running);
    return running;
  }

  static List<String> spread(Object... words) {
    List<String> all = new ArrayList<>();
    for (Object word : words) {
      if (word instanceof List<?> list) {
        all.addAll(spread(list.toArray()));
      } else if (word instanceof Object[] array) {
        all.addAll(spread(array));
      } else {
        all.add(word.toString());
      }
    }
    return all;
  }
}
