package dev.hotline.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.render.Words;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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
    Progress progress) {
  /** One that shows no progress. */
  public Console(
      OutputStream out,
      PrintStream err,
      Path workingDirectory,
      Map<String, String> environment,
      String program) {
    this(out, err, workingDirectory, environment, program, Progress.NONE);
  }

  public interface Text {
    void writeTo(Writer out) throws IOException;
  }

  public void print(Text text) throws IOException {
    print(text, out);
  }

  public static void print(Text text, OutputStream stream) throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    text.writeTo(writer);
    writer.flush();
  }

  public void say(String message) {
    err.println("hotline: " + Words.printable(message));
  }

  public void warn(List<String> warnings) {
    warnings.forEach(warning -> say("warning: " + warning));
  }
}
