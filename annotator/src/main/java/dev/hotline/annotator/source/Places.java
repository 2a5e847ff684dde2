package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Knows where to look for a file, and in which order. Each place is opened once. */
final class Places implements Closeable {
  private static final Set<String> BUILD_DIRECTORIES = Set.of("target", "build", "out", "bin");

  private final Path workingDirectory;
  private final List<Run> runs;
  private final List<Place> named = new ArrayList<>();
  private final Map<Path, Archive> archives = new HashMap<>();
  private final Map<Path, Project> projects = new HashMap<>();
  private final List<Path> jdkSources;

  Places(Path workingDirectory, List<Path> searchDirs, List<Run> runs) {
    this.workingDirectory = workingDirectory;
    this.runs = runs;
    this.jdkSources = runs.stream().map(JdkSources::of).flatMap(Optional::stream).toList();
    for (Path given : searchDirs) {
      Path path = workingDirectory.resolve(given).normalize();
      boolean zipped = Files.isRegularFile(path) && path.toString().matches("(?i).*\\.(zip|jar)");
      named.add(zipped ? archive(path) : new Tree(path));
    }
  }

  /** The places for a file, best first. */
  Set<Place> of(SourceFile file) {
    Set<Place> places = new LinkedHashSet<>(named);
    if (file.isFromJdk()) {
      jdkSources.forEach(zip -> places.add(archive(zip)));
      if (!file.origin().isEmpty()) {
        return places;
      }
    }
    Optional<Path> origin = originOf(file);
    for (Run run : runs) {
      existing(run, run.text(Fact.MAIN_SOURCE))
          .filter(
              launched -> launched.endsWith(file.name()) || origin.equals(Optional.of(launched)))
          .ifPresent(launched -> places.add(new Directory(launched.resolve("..").normalize())));
    }
    origin.ifPresent(path -> addOrigin(places, path));
    addProject(places, workingDirectory);
    for (Run run : runs) {
      existing(run, run.text(Fact.WORKING_DIRECTORY)).ifPresent(path -> addProject(places, path));
    }
    return places;
  }

  /** A launched source file, classes beside their sources, or the output of a module's build. */
  private void addOrigin(Set<Place> places, Path origin) {
    if (Files.isDirectory(origin)) {
      places.add(new Directory(origin));
    } else if (origin.toString().endsWith(".java")) {
      places.add(new Directory(origin.resolve("..").normalize()));
    }
    for (Path path = origin; path.getParent() != null; path = path.getParent()) {
      if (BUILD_DIRECTORIES.contains(path.getFileName().toString())) {
        places.add(projects.computeIfAbsent(path.getParent(), Project::new));
        return;
      }
    }
  }

  private void addProject(Set<Place> places, Path root) {
    places.add(new Directory(root));
    places.add(projects.computeIfAbsent(root, Project::new));
  }

  /**
   * The jar, directory or source file that a file's classes came from, if it is on this machine.
   */
  static Optional<Path> originOf(SourceFile file) {
    try {
      return file.origin().startsWith("file:")
          ? Optional.of(Path.of(URI.create(file.origin().replace(" ", "%20"))).normalize())
              .filter(Files::exists)
          : Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.empty(); // A path of another operating system.
    }
  }

  private static Optional<Path> existing(Run run, String recorded) {
    File file = new File(recorded);
    file = file.isAbsolute() ? file : new File(run.text(Fact.WORKING_DIRECTORY), recorded);
    return !recorded.isEmpty() && file.exists()
        ? Optional.of(file.toPath().normalize())
        : Optional.empty();
  }

  private Archive archive(Path path) {
    return archives.computeIfAbsent(path, Archive::new);
  }

  @Override
  public void close() throws IOException {
    for (Archive archive : archives.values()) {
      archive.close();
    }
  }
}
