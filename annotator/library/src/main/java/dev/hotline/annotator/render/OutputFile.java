package dev.hotline.annotator.render;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.hotline.annotator.source.SourceNames;
import dev.hotline.format.ProfileFile;
import dev.hotline.jfr.JfrFile;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a file whole or not at all, so that a failure leaves the earlier one as it was. */
public final class OutputFile {
  private static final String NATIVE_SOURCE = "(?i).*\\.(c|cpp|h)";

  private static final String PACKED_PROFILE = "(?s).*\\.(hotline|jfr)\\.(gz|lz4|zip)";

  private OutputFile() {}

  /** Writes what is to be in a file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Writes an export, which may replace an earlier one but never a source or a profile.
   *
   * @param option the one that names the file
   */
  public static void export(Path file, String option, Content content) throws IOException {
    if (!Files.isRegularFile(file)) {
      if (Files.exists(file) && !Files.isDirectory(file)) {
        write(Files.newOutputStream(file), content); // A device or a pipe.
      } else {
        replace(file, option, content);
      }
      return;
    }
    Path real = file.toRealPath();
    if (SourceNames.isSource(real.toString())
        || real.toString().matches(NATIVE_SOURCE)
        || real.toString().matches(PACKED_PROFILE)
        || ProfileFile.isProfile(real)
        || JfrFile.isJfr(real)) {
      throw new ExplainedException(
          "will not overwrite %s, which is a source or a profile; choose another %s"
              .formatted(file, option));
    }
    replace(real, option, content);
  }

  /** Writes a file under a directory that {@code -o} names. */
  public static void replace(Path file, Content content) throws IOException {
    replace(file, "-o", content);
  }

  private static void replace(Path file, String option, Content content) throws IOException {
    Path partial =
        file.resolveSibling("." + file.getFileName() + "." + ProcessHandle.current().pid());
    try {
      write(Files.newOutputStream(partial, CREATE_NEW), content);
      Files.move(partial, file, ATOMIC_MOVE);
    } catch (IOException e) {
      // The partial file is no name that the user knows.
      String cause = Failures.reason(e);
      throw new ExplainedException(
          "cannot write " + file + ": " + cause + "; choose another " + option, e);
    } finally {
      partial.toFile().delete();
    }
  }

  private static void write(OutputStream stream, Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(stream)) {
      content.writeTo(out);
    }
  }
}
