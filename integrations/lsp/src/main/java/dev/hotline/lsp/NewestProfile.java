package dev.hotline.lsp;

import static java.util.Comparator.comparingLong;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the newest {@code profile.hotline} under some directories, again and again. */
final class NewestProfile {
  static final String NAME = "profile.hotline";
  private static final Set<String> SKIPPED = Set.of("node_modules", "src", "classes");
  private static final int MOST_DIRECTORIES = 10_000;
  // So that looking takes a hundredth of the time at most, however large the workspace.
  private static final int REST_PER_WALK = 100;

  private final List<Path> roots;
  private final Set<File> known = new HashSet<>();
  private long nextWalk = System.nanoTime();

  NewestProfile(List<Path> roots) {
    this.roots = roots;
    roots.forEach(root -> known.add(root.resolve(NAME).toFile()));
  }

  Optional<Path> find() {
    long start = System.nanoTime();
    if (start - nextWalk >= 0) {
      known.addAll(walk());
      nextWalk = start + REST_PER_WALK * (System.nanoTime() - start);
    }
    return known.stream()
        .filter(File::isFile)
        .max(comparingLong(File::lastModified).thenComparing(File::getPath))
        .map(File::toPath);
  }

  /** The upper directories come first, since the workspace may be a whole home directory. */
  private List<File> walk() {
    List<File> found = new ArrayList<>();
    Deque<File> directories = new ArrayDeque<>(roots.stream().map(Path::toFile).toList());
    for (int seen = 0; seen < MOST_DIRECTORIES && !directories.isEmpty(); seen++) {
      File[] children = directories.remove().listFiles();
      for (File child : children == null ? new File[0] : children) {
        if (child.getName().equals(NAME)) {
          found.add(child);
        } else if (isEntered(child)) {
          directories.add(child);
        }
      }
    }
    return found;
  }

  private static boolean isEntered(File file) {
    return !file.getName().startsWith(".")
        && !SKIPPED.contains(file.getName())
        && file.isDirectory()
        && !Files.isSymbolicLink(file.toPath());
  }
}
