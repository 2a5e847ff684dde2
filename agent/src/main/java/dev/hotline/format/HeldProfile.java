package dev.hotline.format;

import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import dev.hotline.util.Platform;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a growing profile open, so that its samples outlive its name. A build that cleans its
 * output directory removes the name, and the JVMs write on to the file that they have open.
 */
public final class HeldProfile implements Closeable {
  // Enough to hold the id of the first recording.
  private static final int HEAD_BYTES = 4096;

  private final Path file;
  private final Closeable open;
  private final @Nullable Object identity;

  public HeldProfile(Path file) throws IOException {
    this.file = file;
    this.identity = identityOf(file);
    // On Windows, a file that java.io has open cannot be deleted.
    this.open =
        Platform.current().os() == Platform.Os.WINDOWS
            ? FileChannel.open(file)
            : new FileInputStream(file.toFile());
  }

  /** Whether the name still leads to this profile. */
  public boolean isInPlace() {
    return isAt(file);
  }

  /**
   * Gives the profile a name again if it has lost its own, and overwrites nothing. Call it once,
   * when the writing is over: until then, the program may count on the directory being gone.
   *
   * @return where the profile is now
   * @throws IOException with the remedy, if it can be saved nowhere
   */
  public Path rescue() throws IOException {
    if (isInPlace()) {
      return file;
    } else if (isAt(ProfileFile.oldOf(file))) {
      return ProfileFile.oldOf(file);
    }
    String name = "hotline-" + Long.toHexString(System.nanoTime()) + "-" + file.getFileName();
    Path spare = Path.of(System.getProperty("java.io.tmpdir"), name);
    String cause = "";
    for (Path place : new Path[] {file.toAbsolutePath(), spare.toAbsolutePath()}) {
      try {
        copyTo(place);
        return place.equals(file.toAbsolutePath()) ? file : place;
      } catch (IOException e) {
        cause = Failures.describe(e);
      }
    }
    throw new ExplainedException(
        file + " was removed, and cannot be written anew (" + cause + "); choose another output");
  }

  private void copyTo(Path place) throws IOException {
    Path directory = place.resolveSibling("");
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    ProfileFile.createPrivate(place);
    try (OutputStream out = new FileOutputStream(place.toFile())) {
      Channels.newInputStream(rewound()).transferTo(out);
    } catch (IOException e) {
      Files.delete(place);
      throw e;
    }
  }

  private FileChannel rewound() throws IOException {
    Thread.interrupted(); // An interrupt from the application would close the channel.
    return (open instanceof FileInputStream
            ? ((FileInputStream) open).getChannel()
            : (FileChannel) open)
        .position(0);
  }

  private boolean isAt(Path place) {
    try {
      return identity == null ? looksLike(place) : identity.equals(identityOf(place));
    } catch (IOException e) {
      return false;
    }
  }

  /** A JVM that has outlived the command may still be appending. */
  private boolean looksLike(Path place) throws IOException {
    FileChannel content = rewound();
    long least = content.size();
    long size = Files.size(place);
    int head = (int) Math.min(least, HEAD_BYTES);
    try (InputStream in = Files.newInputStream(place)) {
      return least <= size
          && size <= content.size()
          && Arrays.equals(in.readNBytes(head), Channels.newInputStream(content).readNBytes(head));
    }
  }

  /** Null on Windows. */
  private static @Nullable Object identityOf(Path place) throws IOException {
    return Files.readAttributes(place, BasicFileAttributes.class).fileKey();
  }

  @Override
  public void close() throws IOException {
    open.close();
  }
}
