package dev.hotline.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An installed JDK. */
record Jdk(Path home, int feature) {
  /** The one that runs the tests, and Hotline itself. */
  static final Jdk CURRENT =
      new Jdk(Path.of(System.getProperty("java.home")), Runtime.version().feature());

  private static final String VARIABLE = "HOTLINE_TEST_JDKS";
  private static final @Nullable String TARGET = System.getenv("HOTLINE_TEST_TARGET");
  private static final Pattern VERSION = Pattern.compile("version \"(?:1\\.)?(\\d+)");

  /**
   * For a program where the JDK should not matter: {@code $HOTLINE_TEST_TARGET}, or the current.
   */
  static Jdk target() {
    return TARGET == null ? CURRENT : of(Integer.parseInt(TARGET));
  }

  /** The feature versions for {@link OnEachJdk}. */
  static IntStream each() {
    return TARGET == null ? IntStream.of(17, 25) : IntStream.of(Integer.parseInt(TARGET));
  }

  /** The JDK of a feature version. Where there is none, the calling test is skipped. */
  static Jdk of(int feature) {
    return homes().stream()
        .map(home -> new Jdk(home, feature))
        .filter(jdk -> Files.isExecutable(jdk.tool("javac")) && jdk.askFeature() == feature)
        .findFirst()
        .orElseGet(() -> abort("no JDK " + feature + " is in /usr/lib/jvm or $" + VARIABLE));
  }

  Path java() {
    return tool("java");
  }

  Path tool(String name) {
    return home.resolve("bin").resolve(name);
  }

  /** The variable lists homes as PATH does. A conda prefix stands for the home inside it. */
  private static List<Path> homes() {
    List<Path> homes = new ArrayList<>();
    for (String name : System.getenv().getOrDefault(VARIABLE, "").split(File.pathSeparator)) {
      if (!name.isEmpty()) {
        homes.add(Path.of(name, "lib", "jvm"));
        homes.add(Path.of(name));
      }
    }
    homes.add(CURRENT.home);
    File[] installed = new File("/usr/lib/jvm").listFiles();
    if (installed != null) {
      Stream.of(installed).map(File::toPath).sorted().forEach(homes::add);
    }
    return homes;
  }

  /** Not every build has a release file, and the launcher answers this without starting a JVM. */
  private int askFeature() {
    try (InputStream answer =
        new ProcessBuilder(java().toString(), "-fullversion").start().getErrorStream()) {
      Matcher version = VERSION.matcher(new String(answer.readAllBytes(), UTF_8));
      return version.find() ? Integer.parseInt(version.group(1)) : 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
