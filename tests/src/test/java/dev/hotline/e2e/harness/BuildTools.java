package dev.hotline.e2e.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Build tools and compilers: the Maven that runs the tests, and those among their dependencies. */
public final class BuildTools {
  private static final String QUICK = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1";

  private BuildTools() {}

  /** The jars whose names begin in one of these ways. */
  public static String classPath(String... prefixes) {
    String jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> Stream.of(prefixes).anyMatch(new File(jar).getName()::startsWith))
            .collect(joining(File.pathSeparator));
    assertThat(jars).as("the jars of %s", List.of(prefixes)).isNotEmpty();
    return jars;
  }

  public static List<Object> main(String classPath, String mainClass) {
    return List.of(Jdk.CURRENT.java(), QUICK.split(" "), "-cp", classPath, mainClass);
  }

  /** Runs {@code javac} or {@code jar} in this JVM, which is warm. */
  public static void jdkTool(String name, Object... words) {
    String[] arguments = Sandbox.spread(words).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .as("the exit code of %s %s", name, List.of(arguments))
        .isZero();
  }

  /** Puts {@code mvn} and {@code java} first on the path, with this build's local repository. */
  public static void install(Sandbox box) {
    Path maven = Path.of(System.getProperty("maven.home", ""), "bin");
    assumeTrue(Files.isExecutable(maven.resolve("mvn")), "Maven has not started these tests");
    box.setVariable("JAVA_HOME", Jdk.CURRENT.home().toString());
    box.setVariable(
        "MAVEN_OPTS", QUICK + " -Dmaven.repo.local=" + System.getProperty("maven.repo.local"));
    box.setVariable(
        "PATH", maven + ":" + Jdk.CURRENT.home().resolve("bin") + ":" + System.getenv("PATH"));
  }

  /** Runs a command in a directory, looking it up on the sandbox's own path. */
  public static Result in(Sandbox box, Path directory, Object... command) throws Exception {
    Result result = box.exec("sh", "-c", "cd \"$0\" && exec \"$@\"", directory, command);
    assertThat(result.exit())
        .as("the exit code, after:%n%s%s", result.out(), result.err())
        .isZero();
    return result;
  }
}
