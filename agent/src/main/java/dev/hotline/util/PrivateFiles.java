package dev.hotline.util;

import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;

/** Keeps files from other users, on a system that has POSIX permissions. */
public final class PrivateFiles {
  private static final boolean IS_POSIX = File.separatorChar == '/';

  private PrivateFiles() {}

  public static Path createDirectory(Path path) throws IOException {
    return IS_POSIX ? Files.createDirectory(path, new OwnersAlone()) : Files.createDirectory(path);
  }

  public static void restrict(Path file) {
    try {
      if (IS_POSIX) {
        Files.setPosixFilePermissions(file, Set.of(OWNER_READ, OWNER_WRITE));
      }
    } catch (IOException e) {
      // A mounted disk, such as one with FAT, may give all its files the same.
    }
  }

  /** The JDK's own is made with a {@code HashMap}; see {@link OwnMap}. */
  private static final class OwnersAlone implements FileAttribute<Set<PosixFilePermission>> {
    @Override
    public String name() {
      return "posix:permissions";
    }

    @Override
    public Set<PosixFilePermission> value() {
      return Set.of(OWNER_READ, OWNER_WRITE, OWNER_EXECUTE);
    }
  }
}
