package dev.hotline.annotator.source;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.profile.Origin;
import dev.hotline.annotator.profile.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sources jars that belong to a jar of classes: beside it, or in the local repositories. */
final class Dependency implements Place {
  private final Origin origin;
  private final Repositories repositories;
  private final Function<Path, Archive> archives;
  private @Nullable List<Coordinates> libraries;
  private @Nullable List<Path> jars;

  Dependency(Origin origin, Repositories repositories, Function<Path, Archive> archives) {
    this.origin = origin;
    this.repositories = repositories;
    this.archives = archives;
  }

  @Override
  public List<Candidate> candidates(SourceFile file) throws IOException {
    List<Candidate> candidates = new ArrayList<>();
    for (Path jar : jars()) {
      candidates.addAll(archives.apply(jar).candidates(file));
    }
    return candidates;
  }

  private List<Path> jars() {
    if (jars == null) {
      Stream<Path> fetched =
          libraries().stream().flatMap(library -> repositories.sourcesOf(library).stream());
      jars = Stream.concat(beside(), fetched).distinct().toList();
    }
    return jars;
  }

  /** Gradle keeps each file of a version in a directory of its own. */
  private Stream<Path> beside() {
    String name = origin.jarName().replaceFirst("\\.[jw]ar$", "-sources.jar");
    File directory = new File(origin.file()).getParentFile();
    if (directory == null || !directory.isAbsolute()) {
      return Stream.empty();
    }
    return (origin.file().contains("/files-2.1/")
            ? Repositories.directoriesIn(directory.getParentFile())
            : Stream.of(directory))
        .map(holder -> new File(holder, name))
        .filter(File::isFile)
        .map(File::toPath);
  }

  private List<Coordinates> libraries() {
    if (libraries == null) {
      libraries = Coordinates.of(origin);
    }
    return libraries;
  }

  /** Adds how to get a file's sources jar, unless it is here or the user built the jar. */
  Optional<Diagnostic> withRemedy(Diagnostic missing, SourceFile file) {
    return libraries().stream()
        .filter(library -> library.names(origin) ? !origin.isBuiltJar() : isOfGroup(file, library))
        .min(Comparator.comparing(library -> library.names(origin) && !isOfGroup(file, library)))
        .filter(library -> jars().stream().noneMatch(jar -> jar.endsWith(library.sourcesJar())))
        .map(
            library ->
                library.group().isEmpty()
                    ? missing.with("jar", origin.jarName())
                    : missing.with(
                        "artifact",
                        String.join(":", library.group(), library.artifact(), library.version())));
  }

  private static boolean isOfGroup(SourceFile file, Coordinates library) {
    return (file.packageName() + ".").startsWith(library.group() + ".");
  }

  @Override
  public String toString() {
    return jars().isEmpty()
        ? "the Maven and Gradle caches for " + origin.jarName()
        : jars().get(0) + (jars().size() > 1 ? " and others" : "");
  }
}
