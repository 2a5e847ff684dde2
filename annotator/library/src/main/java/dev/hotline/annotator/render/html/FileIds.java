package dev.hotline.annotator.render.html;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.FileCost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers by which the page's parts name the listed files: their places in the tally. */
final class FileIds {
  /** For what the page does not list, and so cannot lead to. */
  static final int NONE = -1;

  private final Map<String, Integer> ids = new HashMap<>();

  FileIds(List<FileCost> files) {
    files.forEach(file -> ids.put(pathOf(file.file()), ids.size()));
  }

  int of(@Nullable SourceFile file) {
    return file == null ? NONE : ids.getOrDefault(pathOf(file), NONE);
  }

  /** The key of a line in a part. */
  String key(SourceFile file, int line) {
    return of(file) + ":" + line;
  }

  static String pathOf(SourceFile file) {
    return file.versioned(file.path());
  }
}
