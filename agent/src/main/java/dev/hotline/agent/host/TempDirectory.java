package dev.hotline.agent.host;

import dev.hotline.util.OwnMap;
import dev.hotline.util.Platform;
import dev.hotline.util.PrivateFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A private temporary directory, which is removed with its files when it is closed. */
public final class TempDirectory implements Closeable {
  /** Begins the name of each such directory. */
  public static final String PREFIX = "hotline-";

  private static final long ROOM_BYTES = 16 << 20;

  private final Path directory;

  /** Makes the directory in {@code parent}. */
  public TempDirectory(Path parent) throws IOException {
    // Files.createTempDirectory would start the target's security providers, for its random name.
    String name = PREFIX + ThisProcess.pid() + "-" + Long.toHexString(System.nanoTime());
    this.directory = PrivateFiles.createDirectory(parent.resolve(name));
  }

  /** A directory in the first of {@link #parents} that has room, or else that takes one. */
  public static TempDirectory open() throws IOException {
    IOException failure = new IOException("no temporary directory is writable");
    for (boolean choosy : new boolean[] {true, false}) {
      for (Path parent : parents()) {
        try {
          if (!choosy || hasRoom(parent.toFile())) {
            return new TempDirectory(parent);
          }
        } catch (IOException e) {
          failure.addSuppressed(e);
        }
      }
    }
    throw failure;
  }

  /** Whether a directory's disk can take the samples of some seconds. */
  public static boolean hasRoom(File directory) {
    return directory.getUsableSpace() >= ROOM_BYTES;
  }

  /** Places to try in turn, since the JVM's own may be read-only or {@code noexec}. */
  static Set<Path> parents() {
    Set<Path> parents = OwnMap.set();
    for (String name :
        List.of(System.getProperty("java.io.tmpdir"), "/tmp", "/var/tmp", "/dev/shm")) {
      File parent = new File(name).getAbsoluteFile();
      // async-profiler gives both characters a meaning. It does not run on Windows.
      boolean plain = !parent.getPath().contains(",") && !parent.getPath().contains("%");
      if (parent.isDirectory() && (plain || Platform.current().os() == Platform.Os.WINDOWS)) {
        parents.add(parent.toPath());
      }
    }
    return parents;
  }

  public Path file(String name) {
    return directory.resolve(name);
  }

  @Override
  public void close() throws IOException {
    File[] files = directory.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      Files.deleteIfExists(file.toPath());
    }
    Files.deleteIfExists(directory);
  }
}
