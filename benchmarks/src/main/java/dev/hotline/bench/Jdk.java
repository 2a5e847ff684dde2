package dev.hotline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDK on which a benchmark runs its programs. */
final class Jdk {
  private static final String VERSION_KEY = "JAVA_VERSION=";

  private final Path home;

  Jdk(Path home) {
    this.home = home.toAbsolutePath();
  }

  static Jdk current() {
    return new Jdk(Path.of(System.getProperty("java.home")));
  }

  Path java() {
    return home.resolve("bin/java");
  }

  /** The command that runs {@code program}, which is what follows the flags, on this JDK. */
  List<String> command(List<String> flags, List<String> program) {
    List<String> command = new ArrayList<>();
    command.add(java().toString());
    command.addAll(flags);
    command.addAll(program);
    return command;
  }

  /** The first number of the version, such as 17. */
  int feature() throws IOException {
    Matcher number = Pattern.compile("\\d{1,9}").matcher(version());
    if (!number.find()) {
      throw new IOException(home + " has no release file; give --jdk the home of a whole JDK");
    }
    return Integer.parseInt(number.group());
  }

  /** The version in the JDK's release file, or the name of its home if it has none. */
  String version() throws IOException {
    Path release = home.resolve("release");
    if (Files.exists(release)) {
      for (String line : Files.readAllLines(release)) {
        if (line.startsWith(VERSION_KEY)) {
          return line.substring(VERSION_KEY.length()).replace("\"", "");
        }
      }
    }
    return String.valueOf(home.getFileName());
  }
}
