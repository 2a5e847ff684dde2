package dev.hotline.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.api.ProgressListener;
import dev.hotline.api.Warning;
import dev.hotline.util.Printable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The surroundings of a command. Results go to {@code out}, and all else to {@code err}.
 *
 * @param program how the user calls Hotline, for the commands that we suggest
 */
public record Console(
    OutputStream out,
    PrintStream err,
    Path workingDirectory,
    Map<String, String> environment,
    String program,
    ProgressListener progress) {
  /** One that shows no progress. */
  public Console(
      OutputStream out,
      PrintStream err,
      Path workingDirectory,
      Map<String, String> environment,
      String program) {
    this(out, err, workingDirectory, environment, program, (work, done, total) -> {});
  }

  public interface Text {
    void writeTo(Writer out) throws IOException;
  }

  public void print(Text text) throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    text.writeTo(writer);
    writer.flush();
  }

  /** A command of Hotline's to suggest, for a shell. */
  public String suggest(List<String> words) {
    return Arguments.quoted(Stream.concat(Stream.of(program), words.stream()).toList());
  }

  public void say(String message) {
    err.print("hotline: " + Printable.of(message) + "\n"); // As on stdout, on every system.
  }

  /** Says the warnings that {@link WarningList} picks. */
  public void warn(List<Warning> warnings, Arguments arguments) {
    WarningList.linesOf(warnings, arguments).forEach(this::say);
  }
}
