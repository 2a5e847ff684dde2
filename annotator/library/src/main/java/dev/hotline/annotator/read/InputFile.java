package dev.hotline.annotator.read;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.format.FormatException;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileReader;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.Unpacker;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * A profile or a JFR recording to be read.
 *
 * @param shown its name for the user
 */
public record InputFile(Path path, Path shown) {
  /**
   * The files among some names, and in the directories among them. One that is named twice counts
   * once.
   */
  public static List<InputFile> list(Path workingDirectory, List<Path> names) throws IOException {
    Map<Path, InputFile> files = new LinkedHashMap<>();
    for (Path name : names) {
      for (Path file : filesOf(workingDirectory.resolve(name), name)) {
        files.computeIfAbsent(
            workingDirectory.resolve(file).toRealPath(), real -> new InputFile(real, file));
      }
    }
    return List.copyOf(files.values());
  }

  private static List<Path> filesOf(Path path, Path name) throws IOException {
    if (Files.isRegularFile(path)) {
      return List.of(name);
    } else if (!Files.isDirectory(path)) {
      throw new ExplainedException(
          Files.exists(path)
              ? name + " is not a regular file; save the profile to one first"
              : "there is no profile " + name + "; record one with 'hotline run -- java ...'");
    }
    List<Path> files;
    try (Stream<Path> entries = Files.list(path)) {
      files =
          entries
              .filter(Files::isRegularFile)
              .map(Path::getFileName)
              .filter(it -> it.toString().endsWith(".hotline") || it.toString().endsWith(".jfr"))
              .sorted()
              .map(name::resolve)
              .toList();
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (files.isEmpty()) {
      throw new ExplainedException(name + " holds no .hotline or .jfr file; name a profile");
    }
    return files;
  }

  private static IOException unreadable(IOException e) {
    return new ExplainedException(
        "cannot read " + Failures.describe(e) + "; check its permissions", e);
  }

  /**
   * Reads the selected samples.
   *
   * @param workingDirectory where a foreign recording's class files are looked for
   * @param work what {@code progress} is told
   */
  public Reading read(Selection selection, Path workingDirectory, Progress progress, String work)
      throws IOException {
    ProfileBuilder profile = new ProfileBuilder(selection);
    try {
      long size = Files.size(path);
      // A file that is still being written grows past that size.
      LongConsumer reached = position -> progress.at(work, Math.min(position, size), size);
      reached.accept(0);
      if (size == 0) {
        throw new FormatException("it is empty; record it again");
      } else if (JfrFile.isJfr(path)) {
        new JfrImport(profile, workingDirectory, reached).read(path, shown);
      } else if (ProfileFile.isProfile(path)) {
        readProfile(profile, reached);
      } else {
        throw new FormatException(
            "it is neither a Hotline profile nor a JFR recording; record one with 'hotline run'");
      }
    } catch (FormatException e) {
      throw new ExplainedException("cannot read " + shown + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw unreadable(e);
    }
    return profile.build();
  }

  private void readProfile(ProfileBuilder profile, LongConsumer reached) throws IOException {
    Map<Long, EventGate> recordings = new LinkedHashMap<>();
    long unread =
        ProfileReader.read(
            path,
            id -> new Unpacker(recordings.computeIfAbsent(id, i -> new EventGate(profile))),
            reached);
    if (unread > 0 && recordings.isEmpty()) {
      throw new FormatException("it is damaged, and no block in it is whole; record it again");
    }
    List<String> open =
        recordings.values().stream()
            .flatMap(gate -> gate.finish().stream())
            .filter(recording -> !recording.status().ended())
            .map(recording -> recording.run().text(Fact.PID))
            .toList();
    if (unread > 0) {
      profile.warn(
          Diagnostic.of(DiagnosticKind.DAMAGED_PROFILE)
              .with("file", shown.toString())
              .with("bytes", unread));
    } else if (!open.isEmpty()) {
      profile.warn(
          Diagnostic.of(DiagnosticKind.UNFINISHED)
              .with("file", shown.toString())
              .with("pids", open));
    }
  }
}
