package dev.hotline.e2e.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.hotline.bench.harness.Jdk;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the JDKs that tests run their programs on. */
public final class Jdks {

  private static final String VARIABLE = "HOTLINE_TEST_JDKS";
  private static final @Nullable String TARGET = System.getenv("HOTLINE_TEST_TARGET");

  private Jdks() {}

  /**
   * For a program where the JDK should not matter: {@code $HOTLINE_TEST_TARGET}, or the current.
   */
  public static Jdk target() {
    return TARGET == null ? Jdk.CURRENT : of(Integer.parseInt(TARGET));
  }

  /** The feature versions for {@link OnEachJdk}. */
  public static IntStream each() {
    return TARGET == null ? IntStream.of(17, 25) : IntStream.of(Integer.parseInt(TARGET));
  }

  /** The JDK of a feature version. Where there is none, the calling test is skipped. */
  public static Jdk of(int feature) {
    return homes().stream()
        .filter(home -> Files.isExecutable(home.resolve("bin/javac")))
        .flatMap(home -> Jdk.at(home).stream())
        .filter(jdk -> jdk.feature() == feature)
        .findFirst()
        .orElseGet(() -> abort("no JDK " + feature + " is in /usr/lib/jvm or $" + VARIABLE));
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
    homes.add(Jdk.CURRENT.home());
    File[] installed = new File("/usr/lib/jvm").listFiles();
    if (installed != null) {
      Stream.of(installed).map(File::toPath).sorted().forEach(homes::add);
    }
    return homes;
  }
}
