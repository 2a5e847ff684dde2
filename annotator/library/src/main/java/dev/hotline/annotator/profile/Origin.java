package dev.hotline.annotator.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where classes came from, on the machine that was recorded.
 *
 * @param file a jar, a directory or a launched source; empty where the URL names no file
 * @param entry the jar or directory inside that file, as in Spring Boot's, or an empty string
 */
public record Origin(String file, String entry) {
  // Spring Boot has file!/entry up to 3.1 and file/!entry since, and Tomcat has file*/entry.
  private static final Pattern URL =
      Pattern.compile(
          "(?s)(?:[jw]ar:)*+(?:file|nested):(?://(?=/))?(.*?)"
              + "(?:(?<=\\.[jw]ar)(?:!/|/!|\\*/)(.*?)/?(?:!/)?)?");

  private static final Pattern CACHES =
      Pattern.compile("/(?:repository|\\.gradle|files-2\\.1|\\.ivy2|[Cc]oursier)/");
  private static final Pattern LIBRARIES =
      Pattern.compile("/(?:libs?|dependency)/(?:[^/]+/)?[^/]+-\\d[^/]*\\.jar$");

  public static Origin of(String url) {
    Matcher parts = URL.matcher(url);
    return parts.matches()
        ? new Origin(decoded(parts.group(1)), parts.group(2) == null ? "" : decoded(parts.group(2)))
        : new Origin("", "");
  }

  static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return text; // A loader that makes its URLs by hand leaves a percent sign as it is.
    }
  }

  /** The file, if it is on this machine. */
  public Optional<Path> path() {
    File found = new File(file);
    return found.isAbsolute() && found.exists()
        ? Optional.of(found.toPath().normalize())
        : Optional.empty();
  }

  public boolean isNestedJar() {
    return entry.endsWith(".jar");
  }

  /** Whether it is the jar that a project's build makes of its own classes. */
  public boolean isBuiltJar() {
    return !isNestedJar() && file.matches("(?s).*/(target|build/libs|dist)/[^/]+");
  }

  /** The name of the innermost jar, or an empty string if the classes were in none. */
  public String jarName() {
    String jar = isNestedJar() ? entry : file;
    return jar.matches("(?s).*\\.[jw]ar") ? jar.substring(jar.lastIndexOf('/') + 1) : "";
  }

  /** Whether it is a jar that a build fetched or packed as a library. */
  public boolean isDependency() {
    return isNestedJar() || isFetched() || (!isBuiltJar() && LIBRARIES.matcher(file).find());
  }

  /** Whether it is in the cache of a build tool. */
  public boolean isFetched() {
    return !jarName().isEmpty() && CACHES.matcher(file).find();
  }

  /** Whether it is where an application's packer put that application's own classes. */
  public boolean isApplicationClasses() {
    return entry.endsWith("-INF/classes") || file.endsWith("-INF/classes/");
  }

  /** Whether it is a directory of classes, or a source that was launched. */
  public boolean isUnpacked() {
    return entry.isEmpty() && !file.isEmpty() && jarName().isEmpty();
  }
}
