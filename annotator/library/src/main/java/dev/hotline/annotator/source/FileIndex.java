package dev.hotline.annotator.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The files under some directories, by name. */
final class FileIndex {
  private final Map<String, List<Path>> files = new HashMap<>();

  /** Adds the files under a path, passing over hidden directories and what cannot be read. */
  void add(Path root) throws IOException {
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            return !directory.equals(root) && isSkipped(directory)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = file.getFileName().toString();
            if (attributes.isRegularFile() && !name.endsWith(".class")) {
              files.computeIfAbsent(name, n -> new ArrayList<>()).add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  static boolean isSkipped(Path directory) {
    String name = directory.getFileName().toString();
    return name.startsWith(".") || name.equals("node_modules");
  }

  List<Place.Candidate> named(String fileName) {
    return files.getOrDefault(fileName, List.of()).stream()
        .distinct()
        .sorted()
        .map(FileIndex::candidate)
        .toList();
  }

  static Place.Candidate candidate(Path file) {
    String location = file.toString();
    return () -> {
      try (InputStream in = Files.newInputStream(file)) {
        return new Source(location, Optional.of(file), Place.readWithinLimit(in, location));
      }
    };
  }
}
