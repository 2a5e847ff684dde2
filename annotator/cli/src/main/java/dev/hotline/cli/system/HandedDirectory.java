package dev.hotline.cli.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hotline.agent.AttachChannel;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.PrivateFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A channel in the target's {@code /tmp} on Linux. It is handed to the target's user, who could
 * swap its files for links, so it is used only through handles that were opened before.
 */
final class HandedDirectory extends ChannelDirectory {
  private final Path name;
  private final SecureDirectoryStream<Path> parent;
  private @Nullable SecureDirectoryStream<Path> directory;

  /** Makes the directory with its files and those by which the agent enters, all empty. */
  HandedDirectory(LinuxProcess process, List<String> entries) throws IOException {
    this.name = Path.of(PREFIX + process.innerPid());
    Path temporary = process.temporary();
    this.parent = openSecurely(temporary);
    try {
      claim(
          () -> PrivateFiles.createDirectory(temporary.resolve(name)),
          () -> awaitRemoval(process.user()));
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

  private void awaitRemoval(UserPrincipal user) throws IOException {
    try {
      PosixFileAttributes found =
          parent
              .getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS)
              .readAttributes();
      if (!found.isDirectory()
          || !(found.owner().equals(user) || found.owner().equals(LinuxProcess.self().user()))) {
        throw inTheWay();
      }
      try (SecureDirectoryStream<Path> other = parent.newDirectoryStream(name, NOFOLLOW_LINKS)) {
        FileTime beat = heartbeatIn(other);
        if (isAbandoned(() -> isStillThere(other), () -> heartbeatIn(other).compareTo(beat) > 0)) {
          remove(other);
        }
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

  @Override
  public Path inTarget() {
    return Path.of("/tmp").resolve(name);
  }

  @Override
  public void close() throws IOException {
    try (parent;
        SecureDirectoryStream<Path> made = directory) {
      closeFiles();
      if (made != null) {
        remove(made);
      }
    }
  }
}
