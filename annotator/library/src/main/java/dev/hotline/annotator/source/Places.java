package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.Origin;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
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
  private static final Set<String> BUILD_DIRECTORIES =
      Set.of("target", "build", "out", "bin", "dist");

  private final Path workingDirectory;
  private final List<Run> runs;
  private final List<Place> named = new ArrayList<>();
  private final Map<Path, Archive> archives = new HashMap<>();
  private final Map<Path, Project> projects = new HashMap<>();
  private final Map<Origin, Dependency> dependencies = new HashMap<>();
  private final Map<Run, Optional<Path>> jdkSources = new HashMap<>();
  private final Repositories repositories = new Repositories();

  Places(Path workingDirectory, List<Path> searchDirs, List<Run> runs) {
    this.workingDirectory = workingDirectory;
    this.runs = runs;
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
      runsOf(file).forEach(run -> jdkSourcesOf(run).ifPresent(zip -> places.add(archive(zip))));
      if (!file.origin().isEmpty()) {
        return places;
      }
    }
    if (!SourceNames.isSource(file.name())) {
      // What the profile names is trusted for sources only.
      launchesOf(file).filter(SourceNames::isScript).map(Tree::new).forEach(places::add);
      addProject(places, workingDirectory);
      return places;
    }
    launchesOf(file).forEach(launched -> addLaunch(places, launched, file));
    // A project may hold another version of a library that its build has copied or packed.
    Origin origin = Origin.of(file.origin());
    Optional<Dependency> dependency = dependencyOf(file);
    if (!origin.isBuiltJar()) {
      dependency.ifPresent(places::add);
    }
    origin.path().ifPresent(path -> addOrigin(places, path, file));
    dependency.ifPresent(places::add);
    addProject(places, workingDirectory);
    for (Run run : runs) {
      existing(workingDirectory.toString(), run.text(Fact.WORKING_DIRECTORY))
          .ifPresent(path -> addProject(places, path));
    }
    return places;
  }

  boolean isNamed(Place place) {
    return named.contains(place);
  }

  /** On another machine, the launched file is where the same command would find it. */
  private Stream<Path> launchesOf(SourceFile file) {
    return runs.stream()
        .flatMap(
            run ->
                existing(run.text(Fact.WORKING_DIRECTORY), run.text(Fact.MAIN_SOURCE))
                    .or(() -> existing(workingDirectory.toString(), run.text(Fact.MAIN_SOURCE)))
                    .stream())
        .filter(launched -> isLaunchOf(launched, file));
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
    } else if (origin.toString().matches("(?s).*\\.(java|groovy|gvy|kts)")) {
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

  /** Why a file of the JDK has no {@code src.zip} to be looked for in, if it has none. */
  Optional<String> whyNoJdkSources(SourceFile file) {
    List<Run> own = runsOf(file);
    return own.stream().anyMatch(run -> jdkSourcesOf(run).isPresent())
        ? Optional.empty()
        : own.stream().findFirst().map(JdkSources::whyNone);
  }

  /** Where several JDKs were recorded, a file's version is that of its own. */
  private List<Run> runsOf(SourceFile file) {
    List<Run> own =
        runs.stream().filter(run -> run.text(Fact.JAVA_VERSION).equals(file.version())).toList();
    return own.isEmpty() ? runs : own;
  }

  private Optional<Path> jdkSourcesOf(Run run) {
    return jdkSources.computeIfAbsent(run, JdkSources::of);
  }

  /** The sources jars of the jar that a file's classes came from. */
  Optional<Dependency> dependencyOf(SourceFile file) {
    return Optional.of(Origin.of(file.origin()))
        .filter(origin -> !origin.jarName().isEmpty())
        .map(
            origin ->
                dependencies.computeIfAbsent(
                    origin, o -> new Dependency(o, repositories, this::archive)));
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
