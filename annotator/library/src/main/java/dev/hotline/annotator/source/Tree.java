package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that lies under a path: a source root, a tree above one, a package's directory or a file. */
final class Tree implements Place {
  private final Path root;
  private @Nullable FileIndex index;

  Tree(Path root) {
    this.root = root;
  }

  @Override
  public List<Candidate> candidates(SourceFile file) throws IOException {
    if (index == null) {
      index = new FileIndex();
      index.add(root);
    }
    return index.named(file.name());
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
