package dev.hotline.annotator.source;

import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.JdkRelease;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the {@code src.zip} of the JDK that was recorded. Another version's lines would be wrong.
 */
final class JdkSources {
  private JdkSources() {}

  static Optional<Path> of(Run run) {
    String version = JdkRelease.releaseOf(run.text(Fact.JAVA_VERSION));
    return Stream.of(run.text(Fact.JAVA_HOME), System.getProperty("java.home"))
        .filter(home -> !home.isEmpty() && new File(home, "lib/src.zip").isFile())
        .map(Path::of)
        .filter(home -> !version.isEmpty() && JdkRelease.versionOf(home).equals(version))
        .map(home -> home.resolve("lib/src.zip"))
        .findFirst();
  }

  /** Why a recording has no {@code src.zip}. */
  static String whyNone(Run run) {
    String version = JdkRelease.releaseOf(run.text(Fact.JAVA_VERSION));
    String home = run.text(Fact.JAVA_HOME);
    if (version.isEmpty()) {
      return "the recording does not give its JDK's version";
    }
    String recorded = "the recorded JDK " + version;
    if (home.isEmpty()) {
      return "the recording does not say where its JDK " + version + " is";
    }
    if (!new File(home).isDirectory()) {
      return recorded + " is not at " + home + " on this machine";
    }
    String installed = JdkRelease.versionOf(Path.of(home));
    if (installed.isEmpty()) {
      return home + " has no release file to show that it is " + recorded;
    }
    return installed.equals(version)
        ? recorded + " at " + home + " has no lib/src.zip"
        : home + " is now JDK " + installed + ", and not " + recorded;
  }
}
