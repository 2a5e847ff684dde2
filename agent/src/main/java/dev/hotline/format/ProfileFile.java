package dev.hotline.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import dev.hotline.util.PrivateFiles;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Recognizes profile files, and makes a new one without losing anything that was there. It opens no
 * channel, since that would fix the JDK's network settings before the program has chosen them.
 */
public final class ProfileFile {
  public static final String DEFAULT_NAME = "profile.hotline";

  static final int VERSION = 2;
  static final int HEADER_BYTES = 12;
  private static final long BRIEF_NANOS = 1_000_000_000;
  private static final byte[] MAGIC = "HOTLINE\0".getBytes(US_ASCII);

  private ProfileFile() {}

  public static boolean isProfile(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    }
  }

  /** Where an earlier profile goes when a new one takes its name. */
  public static Path oldOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".old");
  }

  /** Fails, with the cause and the remedy, where {@link #create} would fail or do harm. */
  public static void checkReplaceable(Path file) throws IOException {
    checkDirectory(file);
    for (Path taken : new Path[] {file, oldOf(file)}) {
      if (Files.exists(taken)
          && !(Files.isRegularFile(taken) && (Files.size(taken) == 0 || isProfile(taken)))) {
        throw refusal(file, taken + " exists and is not a Hotline profile");
      }
    }
  }

  /** The same for all but the files that are there, which another process may be moving. */
  public static void checkDirectory(Path file) throws IOException {
    Path directory = file.toAbsolutePath().getParent();
    if (Files.isDirectory(file) || directory == null) {
      throw refusal(file, "it is a directory");
    }
    if (!Files.isDirectory(directory)) {
      throw refusal(file, "there is no directory " + directory);
    }
    if (!Files.isWritable(directory)) {
      throw refusal(file, directory + " is not writable");
    }
  }

  /**
   * Which of the two earlier profiles a new one costs. That is the old one, but a recording of
   * under a second, such as that of {@code --help}, never pushes a longer one out.
   */
  public static Path spentOf(Path file) {
    Path old = oldOf(file);
    return Files.exists(file)
            && Files.exists(old)
            && !ProfileReader.lasts(file, BRIEF_NANOS)
            && ProfileReader.lasts(old, BRIEF_NANOS)
        ? file
        : old;
  }

  /** Makes a profile with no recordings, private to the user. An earlier one becomes the old. */
  public static void create(Path file) throws IOException {
    checkReplaceable(file);
    // The header is written first, so that a full disk leaves the earlier profiles as they are.
    Path fresh = file.resolveSibling(".hotline-" + System.nanoTime() + ".new");
    try {
      createPrivate(fresh);
      try (OutputStream out = new FileOutputStream(fresh.toFile())) {
        out.write(header());
      }
      if (Files.exists(file) && !spentOf(file).equals(file)) {
        Files.move(file, oldOf(file), REPLACE_EXISTING);
      }
      Files.move(fresh, file, ATOMIC_MOVE);
    } catch (IOException e) {
      throw refusal(file, Failures.describe(e).replace(fresh + ": ", ""));
    } finally {
      fresh.toFile().delete();
    }
  }

  /** Makes an empty file that only the user can read, and fails if the name is taken. */
  static void createPrivate(Path file) throws IOException {
    // Inside a private directory, nobody can open it before it has its permissions.
    Path shelter =
        PrivateFiles.createDirectory(file.resolveSibling(".hotline-" + System.nanoTime()));
    Path made = shelter.resolve("new");
    try {
      new FileOutputStream(made.toFile()).close();
      PrivateFiles.restrict(made);
      Files.move(made, file);
    } finally {
      made.toFile().delete();
      shelter.toFile().delete();
    }
  }

  /** Checks a file's header, and raises its version to that of the blocks that will follow. */
  static void prepareToAppend(Path file) throws IOException {
    if (!isProfile(file)) {
      throw new FormatException(file + " is not a Hotline profile, so nothing can be added to it");
    }
    try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
      byte[] header = new byte[HEADER_BYTES];
      checkHeader(Arrays.copyOf(header, content.read(header)));
      if (!Arrays.equals(header, header())) {
        content.seek(0);
        content.write(header());
      }
    }
  }

  /** The bytes of a profile with no recordings. */
  public static byte[] header() {
    return ByteBuffer.allocate(HEADER_BYTES).put(MAGIC).putInt(VERSION).array();
  }

  static void checkHeader(byte[] header) throws FormatException {
    if (header.length < HEADER_BYTES) {
      throw new FormatException("it is cut short within its header; record it again");
    }
    if (!Arrays.equals(header, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw new FormatException("it is not a Hotline profile; record one with 'hotline run'");
    }
    long version = Integer.toUnsignedLong(ByteBuffer.wrap(header).getInt(MAGIC.length));
    if (version > VERSION) {
      throw new FormatException(
          "it has format version "
              + version
              + ", and this Hotline reads up to version "
              + VERSION
              + "; upgrade Hotline");
    }
  }

  private static IOException refusal(Path file, String cause) {
    return new ExplainedException(
        "cannot write " + file + ": " + cause + "; choose another output");
  }
}
