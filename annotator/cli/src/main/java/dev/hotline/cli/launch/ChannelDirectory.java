package dev.hotline.cli.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hotline.agent.AttachChannel;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The directory of a {@link AttachChannel}, in the target's {@code /tmp}. While it exists, no other
 * command attaches. It is handed to the target's user, who could swap its files for links, so it is
 * used only through handles that were opened before. They also outlive the target.
 */
final class ChannelDirectory implements Closeable {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long ABANDONED_NANOS =
      AttachChannel.SILENCE_NANOS + TimeUnit.SECONDS.toNanos(1);

  private final Path name;
  private final SecureDirectoryStream<Path> parent;
  private final Map<String, SeekableByteChannel> files = new HashMap<>();
  private @Nullable SecureDirectoryStream<Path> directory;

  /** Makes the directory with its files and those by which the agent enters, all empty. */
  ChannelDirectory(LinuxProcess process, List<String> entries) throws IOException {
    this.name = Path.of("hotline-attach-" + process.innerPid());
    Path temporary = process.temporary();
    this.parent = openSecurely(temporary);
    try {
      if (!create(temporary.resolve(name))) {
        awaitRemoval(process.user());
        if (!create(temporary.resolve(name))) {
          throw new IOException(AttachChannel.BUSY);
        }
      }
      fill(process.user(), entries);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private static SecureDirectoryStream<Path> openSecurely(Path path) throws IOException {
    @SuppressWarnings("StreamResourceLeak") // The caller closes it.
    DirectoryStream<Path> stream = Files.newDirectoryStream(path);
    if (stream instanceof SecureDirectoryStream<Path> secure) {
      return secure;
    }
    stream.close();
    throw new ExplainedException(
        "this system cannot open its /tmp safely; start it under 'hotline run'");
  }

  private static boolean create(Path path) throws IOException {
    try {
      Files.createDirectory(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw new ExplainedException(Failures.describe(e) + "; give it a /tmp that is writable", e);
    }
  }

  private void fill(UserPrincipal user, List<String> entries) throws IOException {
    SecureDirectoryStream<Path> made = parent.newDirectoryStream(name, NOFOLLOW_LINKS);
    directory = made;
    for (String file : Stream.concat(AttachChannel.FILES.stream(), entries.stream()).toList()) {
      files.put(
          file,
          made.newByteChannel(
              Path.of(file),
              Set.of(CREATE_NEW, READ, WRITE),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))));
      made.getFileAttributeView(Path.of(file), PosixFileAttributeView.class, NOFOLLOW_LINKS)
          .setOwner(user);
    }
    made.getFileAttributeView(PosixFileAttributeView.class).setOwner(user);
  }

  /** The agent of a command that was killed soon removes it. If none does, there is none. */
  private void awaitRemoval(UserPrincipal user) throws IOException {
    try {
      PosixFileAttributes found =
          parent
              .getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS)
              .readAttributes();
      if (!found.isDirectory()
          || !(found.owner().equals(user) || found.owner().equals(LinuxProcess.self().user()))) {
        throw new ExplainedException(inTarget() + " is in the way; remove it");
      }
      try (SecureDirectoryStream<Path> other = parent.newDirectoryStream(name, NOFOLLOW_LINKS)) {
        FileTime beat = heartbeatIn(other);
        for (long end = System.nanoTime() + ABANDONED_NANOS; System.nanoTime() - end < 0; ) {
          LockSupport.parkNanos(POLL_NANOS);
          if (!isStillThere(other)) {
            return;
          } else if (heartbeatIn(other).compareTo(beat) > 0) {
            throw new IOException(AttachChannel.BUSY);
          }
        }
        remove(other);
      }
    } catch (NoSuchFileException e) {
      // It has just been removed.
    }
  }

  private static FileTime heartbeatIn(SecureDirectoryStream<Path> other) throws IOException {
    try {
      return other
          .getFileAttributeView(
              Path.of(AttachChannel.HEARTBEAT), BasicFileAttributeView.class, NOFOLLOW_LINKS)
          .readAttributes()
          .lastModifiedTime();
    } catch (NoSuchFileException e) {
      return FileTime.fromMillis(0);
    }
  }

  private boolean isStillThere(SecureDirectoryStream<Path> opened) throws IOException {
    try {
      return Objects.equals(
          opened.getFileAttributeView(BasicFileAttributeView.class).readAttributes().fileKey(),
          parent
              .getFileAttributeView(name, BasicFileAttributeView.class, NOFOLLOW_LINKS)
              .readAttributes()
              .fileKey());
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private void remove(SecureDirectoryStream<Path> opened) throws IOException {
    // Another build's jar has another name.
    for (Path file : opened) {
      try {
        opened.deleteFile(file.getFileName());
      } catch (NoSuchFileException e) {
        // The agent came first.
      }
    }
    try {
      if (isStillThere(opened)) {
        parent.deleteDirectory(name);
      }
    } catch (NoSuchFileException e) {
      // The same.
    } catch (IOException e) {
      throw new ExplainedException("cannot remove " + inTarget() + "; remove it by hand", e);
    }
  }

  /** Its path as the target sees it. */
  Path inTarget() {
    return Path.of("/tmp").resolve(name);
  }

  SeekableByteChannel file(String file) {
    return Objects.requireNonNull(files.get(file));
  }

  /** Writes a file from its start. */
  void write(String file, byte[] bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    try {
      for (SeekableByteChannel out = file(file).position(0); buffer.hasRemaining(); ) {
        out.write(buffer);
      }
    } catch (IOException e) {
      throw new ExplainedException(
          inTarget() + ": " + Failures.describe(e) + "; make room there", e);
    }
  }

  @Override
  public void close() throws IOException {
    try (parent;
        SecureDirectoryStream<Path> made = directory) {
      for (SeekableByteChannel file : files.values()) {
        file.close();
      }
      if (made != null) {
        remove(made);
      }
    }
  }
}
