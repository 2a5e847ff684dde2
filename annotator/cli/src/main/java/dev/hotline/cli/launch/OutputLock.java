package dev.hotline.cli.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hotline.format.ProfileFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a profile's name for one command. The lock is on a hidden file beside it, since a process
 * loses its lock on a file whenever it closes that file.
 */
final class OutputLock implements Closeable {
  private final Path profile;
  private final @Nullable FileChannel channel;

  private OutputLock(Path profile, @Nullable FileChannel channel) {
    this.profile = profile;
    this.channel = channel;
  }

  /** Takes a name, or if another command has it, the first free one with a number. */
  static OutputLock take(Path wanted) throws IOException {
    OutputLock lock = tryToTake(wanted);
    for (int number = 2; lock == null; number++) {
      String name = wanted.getFileName().toString();
      int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
      Path other =
          wanted.resolveSibling(name.substring(0, dot) + "-" + number + name.substring(dot));
      lock = tryToTake(other);
      if (lock != null
          && (Files.exists(other, NOFOLLOW_LINKS) || Files.exists(ProfileFile.oldOf(other)))) {
        lock.close();
        lock = null;
      }
    }
    return lock;
  }

  private static @Nullable OutputLock tryToTake(Path profile) throws IOException {
    Path file = fileOf(profile);
    while (true) {
      Object before = identityOf(file);
      FileChannel channel;
      try {
        channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
      } catch (IOException e) {
        // Another user's command has made it. Any other cause will keep the profile from being
        // made.
        return Files.exists(file, NOFOLLOW_LINKS) ? null : new OutputLock(profile, null);
      }
      if (!lock(channel)) {
        channel.close();
        return null;
      }
      // Its last holder may have removed it between our opening and locking it.
      if (before != null && before.equals(identityOf(file))) {
        return new OutputLock(profile, channel);
      }
      channel.close();
    }
  }

  private static boolean lock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException e) {
      return true; // This file system has no locks.
    }
  }

  private static @Nullable Object identityOf(Path file) throws IOException {
    try {
      return Objects.requireNonNullElse(
          Files.readAttributes(file, BasicFileAttributes.class).fileKey(), file);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static Path fileOf(Path profile) {
    return profile.resolveSibling("." + profile.getFileName() + ".lock");
  }

  Path profile() {
    return profile;
  }

  @Override
  public void close() throws IOException {
    try (FileChannel held = channel) {
      if (held != null) {
        // Windows may refuse, if a build has deleted it already.
        fileOf(profile).toFile().delete();
      }
    }
  }
}
