package dev.hotline.jfr;

import dev.hotline.format.FormatException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hands out the finished chunks of a JFR file, which may still be growing. */
public final class JfrFile implements Closeable {
  static final int HEADER_BYTES = 68;

  private static final byte[] MAGIC = {'F', 'L', 'R', 0};
  private static final int SIZE = 8;
  static final int MAX_CHUNK_BYTES = 1 << 30;

  // The JDK copies a whole read through native memory.
  private static final int READ_BYTES = 1 << 20;

  private static final long SECOND = 1_000_000_000;

  private final RandomAccessFile file;
  private long position;

  public JfrFile(Path path) throws IOException {
    this.file = new RandomAccessFile(path.toFile(), "r");
  }

  public static boolean isJfr(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    }
  }

  /**
   * The next chunk, or null if no whole one follows yet.
   *
   * @throws FormatException if the chunk is whole and damaged; the one after it can still be read
   */
  public @Nullable JfrChunk next() throws IOException {
    if (unread() < HEADER_BYTES) {
      return null;
    }
    ByteBuffer header = ByteBuffer.wrap(read(HEADER_BYTES));
    long size = header.getLong(SIZE);
    if (header.getInt(0) != ByteBuffer.wrap(MAGIC).getInt()
        || size <= HEADER_BYTES
        || size > unread()
        || header.getLong(JfrChunk.CONSTANTS) == 0
        || header.getLong(JfrChunk.METADATA) == 0) {
      return null;
    }
    try {
      if (size > MAX_CHUNK_BYTES) {
        throw new FormatException("a chunk is over the limit of 1 GB");
      }
      return new JfrChunk(read((int) size));
    } finally {
      position += size;
    }
  }

  /**
   * Checks that the first chunk is of a version that can be read.
   *
   * @throws FormatException with the version and the remedy
   */
  public void checkVersion() throws IOException {
    if (unread() < HEADER_BYTES) {
      return;
    }
    ByteBuffer start = ByteBuffer.wrap(read(SIZE));
    int major = start.getShort(JfrChunk.MAJOR_VERSION);
    if (!JfrChunk.isReadable(major)) {
      throw new FormatException(
          "it has JFR's format "
              + major
              + "."
              + start.getShort(JfrChunk.MAJOR_VERSION + 2)
              + (major == 0
                  ? ", from Oracle's JDK 7 or 8 or from JRockit, which Hotline does not read; record with OpenJDK 8u262 or later, or with async-profiler"
                  : ", which is damage or too new for this Hotline; record it again, or upgrade"));
    }
  }

  /** Whether any chunk begins well before an earlier one has ended. It reads only headers. */
  public boolean hasOverlap() throws IOException {
    long resume = position;
    long latest = Long.MIN_VALUE;
    try {
      while (unread() > HEADER_BYTES) {
        ByteBuffer header = ByteBuffer.wrap(read(HEADER_BYTES));
        long start = header.getLong(JfrChunk.START_NANOS);
        long duration = header.getLong(JfrChunk.DURATION_NANOS);
        if (start + Math.min(duration / 2, SECOND) < latest) {
          return true;
        } else if (header.getLong(SIZE) <= HEADER_BYTES || header.getLong(SIZE) > unread()) {
          return false;
        }
        latest = Math.max(latest, start + duration);
        position += header.getLong(SIZE);
      }
      return false;
    } finally {
      position = resume;
    }
  }

  /** The bytes after the last chunk that was handed out. */
  public long unread() throws IOException {
    return file.length() - position;
  }

  public long size() throws IOException {
    return file.length();
  }

  private byte[] read(int length) throws IOException {
    byte[] bytes = new byte[length];
    file.seek(position);
    for (int done = 0; done < length; done += READ_BYTES) {
      file.readFully(bytes, done, Math.min(READ_BYTES, length - done));
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
