package dev.hotline.annotator.render.html;

import static java.util.Comparator.comparing;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.FileCost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A part for each source file, for as many as there is room.
 *
 * @param leftOut the files that were found and have no part
 */
record SourceParts(Map<SourceFile, Part> parts, List<SourceFile> leftOut) {
  // The element around a part.
  private static final long MARKUP_BYTES = 80;

  /** The user's own files come first, and then the hottest. Packing stops once the room is full. */
  static SourceParts of(Listed listed, SourceFinder sources, long room) throws IOException {
    SourceParts all = new SourceParts(new LinkedHashMap<>(), new ArrayList<>());
    long left = room;
    for (SourceFile file :
        listed.files.stream()
            .map(FileCost::file)
            .sorted(comparing(it -> !listed.isOwn(it)))
            .toList()) {
      Optional<Source> source = sources.find(file);
      if (source.isPresent() && left > 0) {
        Part part = Part.of("source-" + listed.idOf(file), source.get().lines());
        all.parts.put(file, part);
        left -= sizeOf(part) <= room ? sizeOf(part) : 0;
      } else if (source.isPresent()) {
        all.leftOut.add(file);
      }
    }
    return all;
  }

  /** Keeps each part in turn that still fits. */
  SourceParts within(long room) {
    SourceParts kept = new SourceParts(new LinkedHashMap<>(), new ArrayList<>());
    long left = room;
    for (Map.Entry<SourceFile, Part> part : parts.entrySet()) {
      if (sizeOf(part.getValue()) <= left) {
        kept.parts.put(part.getKey(), part.getValue());
        left -= sizeOf(part.getValue());
      } else {
        kept.leftOut.add(part.getKey());
      }
    }
    kept.leftOut.addAll(leftOut);
    return kept;
  }

  private static long sizeOf(Part part) {
    return part.packed().length() + MARKUP_BYTES;
  }

  Optional<Diagnostic> diagnostic() {
    return leftOut.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Diagnostic.of(DiagnosticKind.SOURCES_LEFT_OUT)
                .with("files", leftOut.stream().map(SourceFile::path).toList()));
  }
}
