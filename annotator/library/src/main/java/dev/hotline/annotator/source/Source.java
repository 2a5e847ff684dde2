package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.profile.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A source file that was found. Its lines hold one char for each byte, so that they can be searched
 * and written out unchanged with no knowledge of their charset.
 */
public final class Source {
  static final String BOM = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

  private final String location;
  private final Optional<Path> file;
  private final String content;
  private final int[] lineEnds;
  private @Nullable Declarations declarations;

  /** A line, and its terminator, which the last line may lack. */
  public record Line(String bytes, String end) {}

  Source(String location, Optional<Path> file, byte[] content) {
    this.location = location;
    this.file = file;
    this.content = new String(content, ISO_8859_1);
    this.lineEnds = new int[countLines(content)];
    for (int line = 0, at = 0; line < lineEnds.length; line++) {
      at = afterLine(content, at);
      lineEnds[line] = at;
    }
  }

  /** A text that is on no disk, such as an editor's. */
  public static Source of(String location, String text) {
    return new Source(location, Optional.empty(), text.getBytes(UTF_8));
  }

  /** Whether classes of a file's package can have been compiled from it. */
  public boolean mayBe(SourceFile compiled) {
    return PackageClause.admits(this, compiled);
  }

  static int countLines(byte[] content) {
    int lines = 0;
    for (int at = 0; at < content.length; at = afterLine(content, at)) {
      lines++;
    }
    return lines;
  }

  private static int afterLine(byte[] content, int start) {
    int at = start;
    while (at < content.length && content[at] != '\n' && content[at] != '\r') {
      at++;
    }
    boolean both = at + 1 < content.length && content[at] == '\r' && content[at + 1] == '\n';
    return Math.min(content.length, at + (both ? 2 : 1));
  }

  /** A path, or an archive and an entry as {@code src.zip!/a/B.java}. */
  public String location() {
    return location;
  }

  /** The file itself, unless it is in an archive. */
  public Optional<Path> file() {
    return file;
  }

  /** The whole file, with one char for each byte. */
  String content() {
    return content;
  }

  /** Whether its location ends in these directories and this name. */
  boolean isAt(String path) {
    return ("/" + location.replace('\\', '/')).endsWith("/" + path);
  }

  boolean isJava() {
    return location.endsWith(".java");
  }

  public int lineCount() {
    return lineEnds.length;
  }

  /** Whether the file has a line of this number, counting from 1. */
  public boolean has(int number) {
    return number >= 1 && number <= lineCount();
  }

  /** A line that the file {@link #has}. */
  public Line line(int number) {
    int after = lineEnds[number - 1];
    String end =
        switch (content.charAt(after - 1)) {
          case '\n' -> content.startsWith("\r", after - 2) ? "\r\n" : "\n";
          case '\r' -> "\r";
          default -> "";
        };
    int start = number == 1 ? 0 : lineEnds[number - 2];
    return new Line(content.substring(start, after - end.length()), end);
  }

  /** A line as UTF-8 text. It is empty if the file has no such line. */
  public String text(int number) {
    return has(number) ? new String(bytes(number).getBytes(ISO_8859_1), UTF_8) : "";
  }

  /** A line's bytes, less the byte order mark that the first may have. */
  String bytes(int number) {
    String bytes = line(number).bytes();
    return number == 1 && bytes.startsWith(BOM) ? bytes.substring(BOM.length()) : bytes;
  }

  public Declarations declarations() {
    if (declarations == null) {
      declarations = new Declarations(new Code(this, lineCount()), isJava());
    }
    return declarations;
  }

  /** All its lines as UTF-8 text. */
  public List<String> lines() {
    return IntStream.rangeClosed(1, lineCount()).mapToObj(this::text).toList();
  }
}
