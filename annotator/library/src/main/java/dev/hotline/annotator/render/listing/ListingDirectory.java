package dev.hotline.annotator.render.listing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hotline.annotator.render.OutputFile;
import dev.hotline.annotator.source.Source;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import dev.hotline.util.Platform;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes listings under a directory: never outside it, and never over a file that is not ours. */
public final class ListingDirectory {
  private static final String FOOTER =
      "/* Written by hotline annotate, which overwrites only files that end in this line. */";

  private final Path directory;
  private final Map<Path, OutputFile.Content> files = new LinkedHashMap<>();

  ListingDirectory(Path directory) {
    this.directory = directory.toAbsolutePath().normalize();
  }

  public static boolean isListing(Source source) {
    int last = source.lineCount();
    while (last > 0 && source.text(last).isBlank()) {
      last--;
    }
    return source.text(last).stripTrailing().equals(FOOTER);
  }

  /** Windows has no name with these characters, and drops the dots and spaces that end one. */
  private static String fitted(String path) {
    return Platform.current().os() == Platform.Os.WINDOWS
        ? path.replaceAll("[<>:\"|?*]|[. ](?=[/\\\\]|$)", "_")
        : path;
  }

  /** Checks a file at once and writes it later, so that a refusal leaves everything as it was. */
  void add(String path, OutputFile.Content content) throws IOException {
    Path file = directory.resolve(fitted(path)).normalize();
    Path existing = file;
    while (existing.startsWith(directory) && !Files.exists(existing, NOFOLLOW_LINKS)) {
      existing = existing.resolve("..").normalize();
    }
    if (!file.startsWith(directory)
        || (existing.startsWith(directory)
            && !(Files.exists(existing)
                && existing.toRealPath().startsWith(directory.toRealPath())))) {
      throw new ExplainedException(
          "will not write " + file + ", which leads out of " + directory + "; choose another -o");
    }
    if (existing.equals(file) && !endsInFooter(file)) {
      throw new ExplainedException(
          "will not overwrite " + file + ", which Hotline did not write; choose another -o");
    }
    files.put(file, content);
  }

  void write() throws IOException {
    for (Map.Entry<Path, OutputFile.Content> file : files.entrySet()) {
      try {
        Files.createDirectories(file.getKey().getParent());
      } catch (IOException e) {
        throw new ExplainedException(
            "cannot make " + Failures.describe(e) + "; choose another -o", e);
      }
      OutputFile.replace(
          file.getKey(),
          out -> {
            file.getValue().writeTo(out);
            out.write((FOOTER + "\n").getBytes(ISO_8859_1));
          });
    }
  }

  private static boolean endsInFooter(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(in.length(), 2L * FOOTER.length())];
      in.seek(in.length() - tail.length);
      in.readFully(tail);
      return new String(tail, ISO_8859_1).stripTrailing().endsWith("\n" + FOOTER);
    }
  }
}
