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
  private static final int MAX_CHUNK_BYTES = 1 << 30;

  // The JDK copies a whole read through native memory.
  private static final int READ_BYTES = 1 << 20;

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
