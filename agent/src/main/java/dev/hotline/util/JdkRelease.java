package dev.hotline.util;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The versions of JDKs. */
public final class JdkRelease {
  private JdkRelease() {}

  /** A version without its build, or its word for an early one. */
  public static String releaseOf(String version) {
    return version.split("[+-]", 2)[0];
  }

  /** The version in a JDK's {@code release} file, such as {@code 17.0.15}, or an empty string. */
  public static String versionOf(Path home) {
    if (!Files.isRegularFile(home.resolve("release"))) {
      return ""; // Opening a pipe would wait for ever.
    }
    Properties release = new Properties();
    try (InputStream in = Files.newInputStream(home.resolve("release"))) {
      release.load(in);
    } catch (IOException | IllegalArgumentException e) {
      return "";
    }
    return releaseOf(release.getProperty("JAVA_VERSION", "").replace("\"", ""));
  }
}
