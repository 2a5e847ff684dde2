package dev.hotline.cli.system;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code sh} of Linux and macOS. */
final class PosixShell extends Shell {
  private static final String PLAIN = "[\\w@%+=:,./-]++";
  private static final List<String> TO_STDERR = List.of("sh", "-c", "exec \"$@\" >&2", "sh");

  @Override
  public String name() {
    return "sh";
  }

  @Override
  public Optional<Path> find(String name, Path directory, Map<String, String> environment) {
    String path = name.contains("/") ? "" : environment.getOrDefault("PATH", "/usr/bin:/bin");
    return Stream.of(path.split(":", -1))
        .map(entry -> directory.resolve(entry).resolve(name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  @Override
  public String fileOf(String program, String suffixOnWindows) {
    return program;
  }

  @Override
  public ProcessBuilder starting(Path executable, List<String> words, boolean toStderr) {
    return toStderr ? toStderr(words) : new ProcessBuilder(words).inheritIO();
  }

  @Override
  public ProcessBuilder interpreting(String line) {
    return toStderr(List.of("sh", "-c", line));
  }

  private static ProcessBuilder toStderr(List<String> words) {
    return new ProcessBuilder(Stream.concat(TO_STDERR.stream(), words.stream()).toList())
        .inheritIO();
  }

  @Override
  public String comment(String text) {
    return "  # " + text;
  }

  @Override
  String quoted(String word) {
    return word.matches(PLAIN) ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  @Override
  String literalPart() {
    return PLAIN + "|'[^']*+'|\"[^\"$`\\\\]*+\"";
  }
}
