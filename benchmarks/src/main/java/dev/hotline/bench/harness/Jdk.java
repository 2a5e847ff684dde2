package dev.hotline.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An installed JDK, with a version such as {@code 17.0.15}. */
public record Jdk(Path home, String version) {
  /** The one that runs this code. */
  public static final Jdk CURRENT =
      new Jdk(Path.of(System.getProperty("java.home")), System.getProperty("java.version"));

  private static final Pattern VERSION = Pattern.compile("version \"(\\d[^+\"]*)");

  /** Not every build has a release file, and the launcher answers this without starting a JVM. */
  public static Optional<Jdk> at(Path home) {
    try (InputStream answer =
        new ProcessBuilder(home.resolve("bin/java").toString(), "-fullversion")
            .start()
            .getErrorStream()) {
      Matcher version = VERSION.matcher(new String(answer.readAllBytes(), UTF_8));
      return version.find()
          ? Optional.of(new Jdk(home.toAbsolutePath(), version.group(1)))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Such as 8 or 17. */
  public int feature() {
    return Integer.parseInt(version.replaceFirst("(?:1\\.)?(\\d+).*", "$1"));
  }

  public Path java() {
    return tool("java");
  }

  public Path tool(String name) {
    return home.resolve("bin").resolve(name);
  }

  /** The command that runs {@code program}, which is what follows the flags, on this JDK. */
  public List<String> command(List<String> flags, List<String> program) {
    List<String> command = new ArrayList<>(List.of(java().toString()));
    command.addAll(flags);
    command.addAll(program);
    return command;
  }
}
