package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The source directories of a project and its modules, as Maven, Gradle, Ant or plain javac lay
 * them out. Nobody named this place, and it may be a home directory, so it is not walked whole.
 */
final class Project implements Place {
  private static final Pattern GENERATED =
      Pattern.compile("(?i)gen.*|.*(?:src|sources?)(?:[-_].*)?");
  private static final List<String> BUILD_FILES =
      List.of("pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "build.sbt");
  private static final List<String> NEVER_MODULES = List.of("src", "target", "build");
  private static final int MODULE_DEPTH = 5;
  private static final int MAX_DIRECTORIES = 5_000;

  private final Path root;
  private @Nullable FileIndex index;

  Project(Path root) {
    this.root = root;
  }

  @Override
  public List<Candidate> candidates(SourceFile file) throws IOException {
    if (index == null) {
      index = new FileIndex();
      indexModules(index);
    }
    return index.named(file.name());
  }

  private void indexModules(FileIndex files) throws IOException {
    Deque<Path> directories = new ArrayDeque<>(List.of(root));
    for (int seen = 0; seen < MAX_DIRECTORIES && !directories.isEmpty(); seen++) {
      Path directory = directories.remove();
      if (directory.equals(root) || isModule(directory)) {
        files.add(directory.resolve("src"));
        for (File generated : generatedIn(directory.toFile())) {
          files.add(generated.toPath());
        }
      }
      File[] children = directory.toFile().listFiles(File::isDirectory);
      if (children != null && directory.getNameCount() - root.getNameCount() < MODULE_DEPTH) {
        Stream.of(children)
            .filter(child -> !NEVER_MODULES.contains(child.getName()))
            .map(File::toPath)
            .filter(child -> !FileIndex.isSkipped(child) && !Files.isSymbolicLink(child))
            .sorted()
            .forEach(directories::add);
      }
    }
  }

  /** Each generator picks its own name, and sbt has a level for the version of Scala. */
  private static List<File> generatedIn(File module) {
    return Stream.of("target", "build")
        .flatMap(output -> Repositories.directoriesIn(new File(module, output)))
        .flatMap(
            child ->
                child.getName().startsWith("scala-")
                    ? Repositories.directoriesIn(child)
                    : Stream.of(child))
        .filter(child -> GENERATED.matcher(child.getName()).matches())
        .toList();
  }

  private static boolean isModule(Path directory) {
    return Files.isDirectory(directory.resolve("src/main"))
        || Files.isDirectory(directory.resolve("src/test"))
        || BUILD_FILES.stream().anyMatch(name -> Files.exists(directory.resolve(name)));
  }

  @Override
  public String toString() {
    return "the project in " + root;
  }
}
