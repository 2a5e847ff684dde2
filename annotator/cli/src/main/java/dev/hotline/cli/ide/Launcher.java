package dev.hotline.cli.ide;

import dev.hotline.util.ExplainedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How an IDE starts Hotline: by whole paths, since its own {@code PATH} is rarely the shell's. */
public final class Launcher {
  static final String PROFILE = "Profile lines";
  static final String ANNOTATE = "Annotate sources";
  private static final String LISTINGS = "hotline-annotated";

  // Every IDE has its own variables and quoting, and not all have a way to escape these.
  private static final Pattern UNQUOTABLE = Pattern.compile("[\"$\\\\\\p{Cc}]|%classpath");

  private final String java;
  private final String jar;

  public Launcher(Path java, Path jar) throws IOException {
    this.java = textOf(java);
    this.jar = textOf(jar);
  }

  private static String textOf(Path path) throws IOException {
    String text = path.toAbsolutePath().toString().replace(File.separatorChar, '/');
    Matcher unquotable = UNQUOTABLE.matcher(text);
    if (unquotable.find()) {
      throw new ExplainedException(
          "an IDE would misread the '%s' in %s; move it to a path without one"
              .formatted(unquotable.group(), text));
    }
    return text;
  }

  String java() {
    return java;
  }

  /** The arguments of {@link #java} that run a Hotline command. */
  List<String> arguments(String... command) {
    // Most commands end before C2 would pay for itself.
    Stream<String> options = Stream.of("-XX:TieredStopAtLevel=1", "-jar", jar);
    return Stream.concat(options, Stream.of(command)).toList();
  }

  /** The arguments that the program's own command has to follow. */
  List<String> run(String format) {
    return arguments("run", "--format", format, "--");
  }

  /** The JVM would log its warnings to stdout, which the editor reads as the protocol. */
  List<String> serve() {
    return Stream.concat(Stream.of("-Xlog:disable", "-XX:+UseSerialGC"), arguments("lsp").stream())
        .toList();
  }

  List<String> annotate() {
    return arguments("annotate", "--source", "-t", "1", "-o", LISTINGS);
  }

  /** Words as the one line that Maven, Ant, IntelliJ and Eclipse all split alike. */
  static String line(List<String> words) {
    return words.stream()
        .map(word -> word.matches("[\\w.:=-]+") ? word : '"' + word + '"')
        .collect(Collectors.joining(" "));
  }

  /** Whether the values of an entry name each of our paths that those of a new one would. */
  boolean isCurrentIn(String values, String newValues) {
    return Stream.of(java, jar)
        .filter(newValues::contains)
        .allMatch(
            path ->
                Pattern.compile("(?m)(?<![^\"'=\\s])" + Pattern.quote(path) + "(?![^\"'\\s])")
                    .matcher(values)
                    .find());
  }
}
