package dev.hotline.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;

/** Recognizes profile files, and makes a new one without losing anything that was there. */
public final class ProfileFile {
  public static final String DEFAULT_NAME = "profile.hotline";

  static final int VERSION = 1;
  static final int HEADER_BYTES = 12;
  private static final byte[] MAGIC = "HOTLINE\0".getBytes(US_ASCII);

  private ProfileFile() {}

  public static boolean isProfile(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    }
  }

  /** Where an earlier profile goes when a new one takes its name. */
  public static Path oldOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".old");
  }

  /** Fails, with the cause and the remedy, where {@link #create} would fail or do harm. */
  public static void checkReplaceable(Path file) throws IOException {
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
    for (Path taken : new Path[] {file, oldOf(file)}) {
      if (Files.exists(taken)
          && !(Files.isRegularFile(taken) && (Files.size(taken) == 0 || isProfile(taken)))) {
        throw refusal(file, taken + " exists and is not a Hotline profile");
      }
    }
  }

  /** Makes a profile with no recordings, private to the user. An earlier one becomes the old. */
  public static void create(Path file) throws IOException {
    checkReplaceable(file);
    // The header is written first, so that a full disk leaves the earlier profiles as they are.
    Path fresh = file.resolveSibling(".hotline-" + System.nanoTime());
    try {
      createPrivate(fresh);
      Files.write(fresh, header());
      if (Files.exists(file)) {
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
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      Files.createFile(file);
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
    return new IOException("cannot write " + file + ": " + cause + "; choose another output");
  }
}
