package dev.hotline.netbeans.record;

import static java.util.Comparator.reverseOrder;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.openide.modules.Places;

/** The files of one recording. They are in the IDE's cache, so that a project gets none. */
record RunFolder(Path path) {
  static final int PROFILES_KEPT = 10;

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss.SSS-").withZone(ZoneOffset.UTC);

  static RunFolder create() throws IOException {
    Instant started = Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime());
    return createIn(Places.getCacheSubdirectory("hotline/runs").toPath(), Instant.now(), started);
  }

  /** Older profiles make room. Flags stay while the IDE lives, as Repeat Build may name them. */
  static synchronized RunFolder createIn(Path parent, Instant now, Instant ideStart)
      throws IOException {
    List<RunFolder> all;
    try (Stream<Path> listed = Files.list(parent)) {
      all = listed.sorted(reverseOrder()).map(RunFolder::new).toList();
    }
    for (RunFolder old : all.stream().skip(PROFILES_KEPT - 1).toList()) {
      if (old.path.compareTo(parent.resolve(STAMP.format(ideStart))) < 0) {
        old.delete();
      } else if (old.flags().toFile().length() == 0) {
        Files.deleteIfExists(old.profile());
      }
    }
    return new RunFolder(Files.createTempDirectory(parent, STAMP.format(now)));
  }

  private void delete() throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  Path profile() {
    return path.resolve("profile.hotline");
  }

  private Path flags() {
    return path.resolve("flags");
  }

  /** The one argument that has a JVM recorded. It names a file of flags. */
  String jvmArgument() {
    return "@" + flags();
  }

  void arm(String argumentFile) throws IOException {
    // The launcher reads the file in the system's charset.
    Files.write(flags(), argumentFile.getBytes(System.getProperty("native.encoding")));
  }

  /** From now on the argument does nothing, whoever repeats the command that has it. */
  void disarm() throws IOException {
    arm("");
  }
}
