package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.SourceFile;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A directory that is a source root itself, or holds the file with no package directories. */
record Directory(Path root) implements Place {
  @Override
  public List<Candidate> candidates(SourceFile file) {
    return Stream.of(file.path(), file.name())
        .distinct()
        .map(path -> new File(root.toFile(), path))
        .filter(File::isFile)
        .map(found -> FileIndex.candidate(found.toPath()))
        .toList();
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
