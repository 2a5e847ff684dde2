package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.Origin;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells for which release of Java a source is, and which of a multi-release jar's classes ran. */
final class Releases {
  private static final int BASE = 0;
  // Only where a source root or a root of classes is, since a JDK's home may be named alike.
  private static final Pattern DIRECTORY =
      Pattern.compile(
          "(?i)/(?:META-INF/versions/|(?:src|main|classes/java)/(?:java|jdk|jvm|main|kotlin)[-_]?)"
              + "(\\d{1,3})(?:main)?(?=/|$)");
  private static final Pattern FEATURE = Pattern.compile("\\d{1,3}");

  private Releases() {}

  /** The release that a path names, as {@code META-INF/versions/17} and {@code java17} do. */
  static int of(String path) {
    int release = BASE;
    for (Matcher match = DIRECTORY.matcher(path.replace('\\', '/')); match.find(); ) {
      release = Integer.parseInt(match.group(1));
    }
    return release;
  }

  /** The latest release whose classes the JVM would have taken from an origin. */
  static int latestIn(Origin origin, List<Run> runs) {
    if (origin.isUnpacked()) {
      return of(origin.file());
    }
    if (origin.entry().isEmpty() && origin.path().filter(Releases::isPlainJar).isPresent()) {
      return BASE;
    }
    return runs.stream()
        .map(run -> FEATURE.matcher(run.text(Fact.JAVA_VERSION)))
        .filter(Matcher::lookingAt)
        .mapToInt(feature -> Integer.parseInt(feature.group()))
        .max()
        .orElse(BASE);
  }

  private static boolean isPlainJar(Path path) {
    if (!path.toFile().isFile()) {
      return false;
    }
    try (JarFile jar = new JarFile(path.toFile(), false)) {
      return !jar.isMultiRelease();
    } catch (IOException e) {
      return false; // Then it is as if it were not on this machine.
    }
  }
}
