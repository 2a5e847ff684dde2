package dev.hotline.cli.system;

import static java.util.stream.Collectors.joining;

import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Windows's {@code cmd}. A program there gets one line, which it splits itself, and the line of a
 * batch file goes through {@code cmd} first.
 */
final class CmdShell extends Shell {
  /** Nothing escapes a % between quotes, but cmd leaves those in a variable's value alone. */
  static final String LINE = "HOTLINE_COMMAND";

  private static final String PLAIN = "[\\w@+:./\\\\~-]+";
  private static final String UNBROKEN = "[^\\s\"]*";
  private static final List<String> STARTABLE = List.of(".com", ".exe", ".bat", ".cmd");

  private final String program;
  private final List<TypedWord> typed;

  /** {@code typed} are Hotline's own arguments, where it is known how the user wrote them. */
  CmdShell(String program, List<TypedWord> typed) {
    this.program = program;
    this.typed = typed;
  }

  @Override
  public String name() {
    return program;
  }

  /**
   * Maven and Gradle have a script for {@code sh} under the bare name, which is passed over. The
   * working directory comes last, so that a project's file never stands in for {@code java}.
   */
  @Override
  public Optional<Path> find(String name, Path directory, Map<String, String> environment) {
    String path =
        name.matches(".*[/\\\\:].*") ? "" : Windows.variable(environment, "PATH").orElse("");
    List<String> suffixes =
        STARTABLE.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)
            ? List.of("")
            : Windows.variable(environment, "PATHEXT")
                .map(all -> List.of(all.toLowerCase(Locale.ROOT).split(";")))
                .orElse(STARTABLE)
                .stream()
                .filter(STARTABLE::contains)
                .toList();
    return Stream.concat(Stream.of(path.split(";")).filter(it -> !it.isBlank()), Stream.of(""))
        .flatMap(entry -> suffixes.stream().flatMap(it -> fileIn(directory, entry, name + it)))
        .findFirst();
  }

  private static Stream<Path> fileIn(Path directory, String entry, String name) {
    try {
      return Stream.of(directory.resolve(entry.replace("\"", "")).resolve(name))
          .filter(Files::isRegularFile);
    } catch (InvalidPathException e) {
      return Stream.empty(); // Windows passes over such an entry too.
    }
  }

  @Override
  public String fileOf(String program, String suffixOnWindows) {
    return program + suffixOnWindows;
  }

  @Override
  public ProcessBuilder starting(Path executable, List<String> words, boolean toStderr)
      throws IOException {
    String file = executable.normalize().toString();
    List<TypedWord> arguments = TypedWord.matching(words.subList(1, words.size()), typed);
    // Java would put the whole of a pattern with a space in quotes.
    if (!file.matches("(?i).*\\.(bat|cmd)")
        && arguments.stream().noneMatch(it -> it.isPattern() && !it.text().matches(UNBROKEN))) {
      // Java adds quotes around spaces, but escapes none, and java.exe expands a bare wildcard.
      Stream<String> kept =
          arguments.stream()
              .map(
                  it ->
                      it.isPattern() || it.text().matches("[^\"*?]*")
                          ? it.text()
                          : enclosed(it.text(), "\\\\\""));
      return builder(Stream.concat(Stream.of(file), kept).toList(), toStderr);
    }
    if (words.stream().anyMatch(word -> word.contains("\n") || word.contains("\r"))) {
      throw new ExplainedException(
          "cmd cannot give " + file + " an argument with a line break; leave the break out");
    }
    String line =
        Stream.concat(Stream.of(forCmd(file)), arguments.stream().map(CmdShell::asTyped))
            .collect(joining(" "));
    ProcessBuilder builder = running("%" + LINE + "%", toStderr);
    builder.environment().put(LINE, line);
    return builder;
  }

  @Override
  public ProcessBuilder interpreting(String line) {
    return running(line, true);
  }

  /** With /s, cmd drops the outer quotes and no others. Java leaves a word in quotes alone. */
  private ProcessBuilder running(String line, boolean toStderr) {
    return builder(List.of(program, "/d", "/v:off", "/s", "/c", '"' + line + '"'), toStderr);
  }

  /** To redirect a whole line, cmd would need brackets, which one in the line could close. */
  private static ProcessBuilder builder(List<String> words, boolean toStderr) {
    ProcessBuilder builder = new ProcessBuilder(words).inheritIO();
    builder.environment().remove(TypedWord.VARIABLE);
    return toStderr ? builder.redirectOutput(ProcessBuilder.Redirect.PIPE) : builder;
  }

  /** A pattern's wildcards stay outside the quotes. */
  private static String asTyped(TypedWord word) {
    return word.isPattern()
        ? Pattern.compile("[^*?]+")
            .matcher(word.text())
            .replaceAll(part -> Matcher.quoteReplacement(forCmd(part.group())))
        : forCmd(word.text());
  }

  /** To cmd, a quote after a backslash would end the quoted text, and a doubled one does not. */
  private static String forCmd(String word) {
    return word.matches(PLAIN) ? word : enclosed(word, "\"\"");
  }

  /** Backslashes are special only before a quote. */
  private static String enclosed(String word, String quote) {
    String inner = word.replaceAll("(\\\\*)\"", "$1$1" + quote).replaceFirst("(\\\\+)\\z", "$1$1");
    return '"' + inner + '"';
  }

  @Override
  public String comment(String text) {
    return ""; // cmd and PowerShell have no form in common.
  }

  /** At a prompt, a caret spoils the name of what would be a variable, and is then dropped. */
  @Override
  String quoted(String word) {
    return word.indexOf('%') == word.lastIndexOf('%')
        ? forCmd(word)
        : Stream.of(word.split("%", -1))
            .map(part -> part.isEmpty() ? "" : enclosed(part, "\"\""))
            .collect(joining("^%"));
  }

  @Override
  String literalPart() {
    return "(?:[\\w@+=:,./~-]|\\\\(?!\"))++|\"[^\"%]*+(?<!\\\\)\"(?!\")";
  }
}
