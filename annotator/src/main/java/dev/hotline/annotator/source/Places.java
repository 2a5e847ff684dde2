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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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
      // On another machine, the launched file is where the same command would find it.
      String launch = run.text(Fact.MAIN_SOURCE);
      existing(run.text(Fact.WORKING_DIRECTORY), launch)
          .or(() -> existing(workingDirectory.toString(), launch))
          .filter(launched -> isLaunchOf(launched, file))
          .ifPresent(launched -> addLaunch(places, launched, file));
    }
    origin.ifPresent(path -> addOrigin(places, path, file));
    addProject(places, workingDirectory);
    for (Run run : runs) {
      existing(workingDirectory.toString(), run.text(Fact.WORKING_DIRECTORY))
          .ifPresent(path -> addProject(places, path));
    }
    return places;
  }

  private static boolean isLaunchOf(Path launched, SourceFile file) {
    String name = String.valueOf(launched.getFileName());
    return name.equals(file.name()) || file.origin().endsWith("/" + name);
  }

  /** Since JDK 22 a launched file may use others, from the source root above its package. */
  private static void addLaunch(Set<Place> places, Path launched, SourceFile file) {
    places.add(new Directory(launched.resolve("..").normalize()));
    Stream.iterate(launched.getParent(), Objects::nonNull, Path::getParent)
        .filter(root -> new File(root.toFile(), file.path()).isFile())
        .findFirst()
        .ifPresent(root -> places.add(new Directory(root)));
  }

  /** A launched source file, classes beside their sources, or the output of a module's build. */
  private void addOrigin(Set<Place> places, Path origin, SourceFile file) {
    if (Files.isDirectory(origin)) {
      places.add(new Directory(origin));
    } else if (origin.toString().endsWith(".java")) {
      addLaunch(places, origin, file);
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

  private static Optional<Path> existing(String directory, String recorded) {
    File file = new File(recorded);
    file = file.isAbsolute() ? file : new File(directory, recorded);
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
