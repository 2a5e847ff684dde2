package dev.hotline.util;

import java.io.File;
import java.util.Optional;

/** A program that builds the user's own, or starts it, and whose time is no part of that. */
public enum BuildTool {
  MAVEN("Maven", "org.codehaus.plexus.classworlds.launcher.", "org.apache.maven.wrapper."),
  GRADLE("Gradle", "org.gradle.launcher.", "org.gradle.wrapper."),
  ANT("Ant", "org.apache.tools.ant.launch."),
  JAVAC("javac", "jdk.compiler/com.sun.tools.javac.Main"),
  KOTLINC("kotlinc", "org.jetbrains.kotlin.daemon.", "org.jetbrains.kotlin.preloading.");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // It never leaves this class.
  private final String[] mainClasses;

  BuildTool(String title, String... mainClasses) {
    this.title = title;
    this.mainClasses = mainClasses;
  }

  /** The tool that has this main class or jar. */
  public static Optional<BuildTool> startedAt(String main) {
    String jar = new File(main).getName();
    if (jar.equals("gradle-wrapper.jar") || jar.startsWith("gradle-gradle-cli-main-")) {
      return Optional.of(GRADLE);
    }
    for (BuildTool tool : values()) {
      for (String prefix : tool.mainClasses) {
        if (main.startsWith(prefix)) {
          return Optional.of(tool);
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Whether this JVM serves builds and outlives them, or only passes a build on to one that does.
   *
   * @param main its main class or jar
   */
  public static boolean isThisOfADaemon(String main) {
    return startedAt(main).orElse(null) == GRADLE
        || main.startsWith("org.jetbrains.kotlin.daemon.")
        || System.getProperty("mvnd.id") != null
        // Gradle's compilers have the main class of its tests.
        || (main.endsWith(".GradleWorkerMain")
            && System.getProperty("sun.java.command", "").contains("Gradle Worker Daemon"));
  }

  @Override
  public String toString() {
    return title;
  }
}
