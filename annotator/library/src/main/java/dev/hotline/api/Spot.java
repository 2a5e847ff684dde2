package dev.hotline.api;

import java.nio.file.Path;
import java.util.Optional;

/**
 * A place in a source, as it is after any edits. {@link FileFigures#fileOf} gives a file to open.
 *
 * @param file the package's directories and the file's name, as {@code com/acme/Shop.java}
 * @param version what tells it from other versions of the file in one profile, or an empty string
 * @param path empty where the source is in an archive, or was not found
 * @param line counted from 1, or 0 if it is gone or unknown
 * @param recordedLine the line that it had when it was compiled
 */
public record Spot(String file, String version, Optional<Path> path, int line, int recordedLine) {
  /** The file's name alone, as {@code Shop.java}. */
  public String name() {
    return file.substring(file.lastIndexOf('/') + 1);
  }
}
