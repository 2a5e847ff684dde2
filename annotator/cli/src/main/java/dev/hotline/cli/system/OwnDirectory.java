package dev.hotline.cli.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hotline.agent.AttachChannel;
import dev.hotline.util.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A channel to a JVM of our own user. It holds no file by which the agent enters, since the target
 * keeps that open, and Windows would not let it be removed.
 */
final class OwnDirectory extends ChannelDirectory {
  private static final long LETTING_GO_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final Path directory;

  OwnDirectory(Path temporary, long pid) throws IOException {
    this.directory = temporary.toAbsolutePath().resolve(PREFIX + pid);
    claim(() -> PrivateFiles.createDirectory(directory), this::awaitRemoval);
    try {
      for (String file : AttachChannel.FILES) {
        files.put(file, Files.newByteChannel(directory.resolve(file), CREATE_NEW, READ, WRITE));
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private void awaitRemoval() throws IOException {
    if (Files.isSymbolicLink(directory) || Files.isRegularFile(directory)) {
      throw inTheWay();
    }
    // By its content, since Windows is slow to date a file that is open.
    byte[] beat = heartbeat();
    Sign beats =
        () -> {
          byte[] now = heartbeat();
          return now.length > 0 && !Arrays.equals(now, beat);
        };
    if (isAbandoned(this::exists, beats) && !remove()) {
      throw inTheWay();
    }
  }

  private byte[] heartbeat() {
    try {
      return Files.readAllBytes(directory.resolve(AttachChannel.HEARTBEAT));
    } catch (IOException e) {
      return new byte[0];
    }
  }

  private boolean exists() {
    return Files.exists(directory, NOFOLLOW_LINKS);
  }

  private boolean remove() {
    AttachChannel.FILES.forEach(file -> directory.resolve(file).toFile().delete());
    return directory.toFile().delete() || !exists();
  }

  @Override
  public Path inTarget() {
    return directory;
  }

  @Override
  public void close() throws IOException {
    closeFiles();
    // The agent lets go of its files just after it has said that it has left.
    for (long end = System.nanoTime() + LETTING_GO_NANOS;
        !remove() && System.nanoTime() - end < 0; ) {
      LockSupport.parkNanos(RETRY_NANOS);
    }
  }
}
