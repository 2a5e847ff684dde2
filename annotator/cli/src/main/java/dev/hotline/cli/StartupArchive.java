package dev.hotline.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The class-data-sharing archive that the launcher starts Hotline from. The launcher names it after
 * the jar and the JVM, and the JVM ignores one that is stale or damaged. A command that has had to
 * do without orders a new one as it ends, from a process of the lowest priority that outlives it.
 */
final class StartupArchive {
  /** How long an order stands, so that one which cannot be met is not repeated by every command. */
  static final Duration PATIENCE = Duration.ofHours(1);

  private static final int KEPT = 3;

  private static final String SUFFIX = ".jsa";
  private static final String CLASS_LIST = "classes.txt";

  private final Path file;
  private final Path directory;

  StartupArchive(Path file) {
    this.file = file;
    this.directory = Objects.requireNonNull(file.getParent());
  }

  /** Returns at once, and never fails: without an archive, commands are only slower. */
  static void orderIfUnusable(String name) {
    try {
      StartupArchive archive = new StartupArchive(Path.of(name));
      boolean inUse =
          Files.exists(archive.file) && System.getProperty("java.vm.info", "").contains("sharing");
      if (!inUse && archive.claim()) {
        archive.order();
      }
    } catch (IOException | InvalidPathException e) {
      // The cache is read-only, or another command has just placed the order.
    }
  }

  /** Whether it falls to this process to have the archive made. */
  boolean claim() throws IOException {
    File order = Files.createDirectories(directory).resolve(file.getFileName() + ".order").toFile();
    if (isOld(order)) {
      order.delete();
    }
    return order.createNewFile();
  }

  private void order() throws IOException {
    Path scratch = Files.createTempDirectory(directory, "making");
    ProcessBuilder maker =
        java(
            scratch,
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:DumpLoadedClassList=" + CLASS_LIST,
            StartupArchive.class.getName(),
            file.toString());
    maker.command().addAll(0, List.of("nice", "-n", "19"));
    maker.start();
  }

  /** Makes the archive of this name, in a scratch directory that is the working one. */
  public static void main(String[] args) throws IOException {
    Path scratch = Path.of("").toAbsolutePath();
    StartupArchive archive = new StartupArchive(Path.of(args[0]));
    try {
      Rehearsal.perform(scratch, java(scratch, Rehearsal.class.getName()).command());
      archive.dump(scratch);
    } finally {
      archive.prune(scratch);
    }
  }

  private void dump(Path scratch) throws IOException {
    // This JVM is still adding to the list.
    Path list = Files.copy(scratch.resolve(CLASS_LIST), scratch.resolve("rehearsed.txt"));
    Path partial = scratch.resolve("partial");
    ProcessBuilder dump =
        java(
            scratch,
            "-Xshare:dump",
            // Only this collector also archives objects, which the others can then load.
            "-XX:+UseG1GC",
            "-XX:SharedClassListFile=" + list,
            "-XX:SharedArchiveFile=" + partial);
    if (dump.start().onExit().join().exitValue() == 0) {
      Files.move(partial, file, ATOMIC_MOVE);
    }
  }

  /** Removes a scratch directory, all but the newest archives, and what earlier orders left. */
  void prune(Path scratch) throws IOException {
    List<File> entries;
    try (Stream<Path> listed = Files.list(directory)) {
      entries =
          listed
              .map(Path::toFile)
              .sorted(Comparator.comparingLong(File::lastModified).reversed())
              .toList();
    }
    int archives = 0;
    for (File entry : entries) {
      boolean spent =
          entry.getName().endsWith(SUFFIX)
              ? ++archives > KEPT
              : isOld(entry) || scratch.endsWith(entry.getName());
      if (spent) {
        try (Stream<Path> tree = Files.walk(entry.toPath())) {
          tree.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
      }
    }
  }

  private static boolean isOld(File entry) {
    long modified = entry.lastModified();
    return modified != 0 && Math.abs(System.currentTimeMillis() - modified) > PATIENCE.toMillis();
  }

  /** This JVM and jar, with none of the user's streams or JVM options, such as an agent. */
  private static ProcessBuilder java(Path scratch, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:-UsePerfData", "-Djava.io.tmpdir=" + scratch));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(scratch.toFile())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .forEach(process.environment()::remove);
    return process;
  }
}
