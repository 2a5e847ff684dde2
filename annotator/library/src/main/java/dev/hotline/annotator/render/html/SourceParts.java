package dev.hotline.annotator.render.html;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.FileCost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A part for each source file, for as many as there is room.
 *
 * @param leftOut the files that were found and have no part
 */
record SourceParts(List<Part> parts, List<SourceFile> leftOut) {
  // The element around a part.
  private static final long MARKUP_BYTES = 80;

  /** Goes through the files in their order, which is hottest first. */
  static SourceParts of(List<FileCost> files, SourceFinder sources, FileIds ids, long room)
      throws IOException {
    List<Part> parts = new ArrayList<>();
    List<SourceFile> leftOut = new ArrayList<>();
    long left = room;
    for (FileCost file : files) {
      Optional<Source> source = sources.find(file.file());
      if (source.isPresent()) {
        Part part = Part.of("source-" + ids.of(file.file()), source.get().lines());
        long size = part.packed().length() + MARKUP_BYTES;
        if (size <= left) {
          parts.add(part);
          left -= size;
        } else {
          leftOut.add(file.file());
        }
      }
    }
    return new SourceParts(parts, leftOut);
  }

  Optional<Diagnostic> diagnostic() {
    return leftOut.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Diagnostic.of(DiagnosticKind.SOURCES_LEFT_OUT)
                .with("files", leftOut.stream().map(SourceFile::path).toList()));
  }
}
