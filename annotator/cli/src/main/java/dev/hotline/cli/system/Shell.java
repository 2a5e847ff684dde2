package dev.hotline.cli.system;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a system finds a program and starts it, and how its users write a command. */
public abstract sealed class Shell permits PosixShell, CmdShell {
  /**
   * A command line that needs no shell.
   *
   * @param directory the one that it changes to first, or an empty string
   */
  public record PlainLine(String directory, List<String> words) {}

  /** The shell's own program. */
  public abstract String name();

  /** The file that a command's first word stands for. */
  public abstract Optional<Path> find(String name, Path directory, Map<String, String> environment);

  /** A program's file, for a tool that does not try suffixes such as {@code .cmd} itself. */
  public abstract String fileOf(String program, String suffixOnWindows);

  /**
   * Gives a program these very words, of which the first is its name, and our own streams.
   *
   * @param toStderr whether its stdout goes there, or else to a pipe, which the caller has to copy
   *     there
   * @throws IOException with the remedy, if it cannot be given them
   */
  public abstract ProcessBuilder starting(Path executable, List<String> words, boolean toStderr)
      throws IOException;

  /** Has the shell run a line, whose stdout goes to stderr in the same way. */
  public abstract ProcessBuilder interpreting(String line);

  /** What may follow a command that the user will paste. It is empty where there is no way. */
  public abstract String comment(String text);

  /** A word as the user has to type it. */
  abstract String quoted(String word);

  /** A pattern for a part of a word, in which the shell would only remove the quotes. */
  abstract String literalPart();

  /** Words that the shell reads back as the same. */
  public String quoted(List<String> words) {
    return words.stream().map(this::quoted).collect(joining(" "));
  }

  public Optional<PlainLine> takeApart(String line) {
    String word = "(?:" + literalPart() + ")++";
    Matcher plain =
        Pattern.compile(" *+(?:cd ++(?!-)(" + word + ") *+&& *+)?((?:" + word + " *+)++)")
            .matcher(line);
    if (!plain.matches()) {
      return Optional.empty();
    }
    List<String> words =
        Pattern.compile(word)
            .matcher(plain.group(2))
            .results()
            .map(it -> unquoted(it.group()))
            .toList();
    return Optional.of(
        new PlainLine(plain.group(1) == null ? "" : unquoted(plain.group(1)), words));
  }

  private String unquoted(String word) {
    return Pattern.compile(literalPart())
        .matcher(word)
        .results()
        .map(part -> part.group().replaceFirst("(?s)^['\"](.*).$", "$1"))
        .collect(joining());
  }
}
