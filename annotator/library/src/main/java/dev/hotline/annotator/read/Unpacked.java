package dev.hotline.annotator.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hotline.format.FormatException;
import dev.hotline.util.Failures;
import dev.hotline.util.Sizes;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;

/**
 * An input as a plain file, which the readers can move about in. One that is compressed, whatever
 * its name, becomes a temporary file until this is closed.
 *
 * @param isCutShort whether its compressed form ends too early
 */
record Unpacked(Path path, boolean isTemporary, boolean isCutShort) implements Closeable {
  // Recordings shrink to about a tenth. Zeros shrink to a thousandth, and would fill the disk.
  private static final long MOST_GROWTH = 200;
  private static final long LEAST_LIMIT_BYTES = 64 << 20;
  private static final long LIMIT_BYTES = 16L << 30;
  // A download may compress once more what was uploaded compressed.
  private static final int MOST_LAYERS = 3;
  private static final int BUFFER_BYTES = 1 << 16;

  private static final int GZIP = 0x1F8B;
  private static final int LZ4 = 0x04224D18;
  private static final int ZSTD = 0x28B52FFD;
  private static final int ZIP = 0x504B0304;

  /** How much of the compressed form has been read at most. */
  private interface PackedBytes {
    long soFar() throws IOException;
  }

  static boolean isZip(Path file) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      return magicOf(in) == ZIP;
    }
  }

  /** Takes a file, and the name of an entry if it is a zip. */
  static Unpacked of(Path file, Optional<String> entry) throws IOException {
    if (entry.isEmpty()) {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
        return isPacked(magicOf(in))
            ? copy(in, () -> Files.size(file) - in.available())
            : new Unpacked(file, false, false);
      }
    }
    try (ZipFile zip = new ZipFile(file.toFile(), ISO_8859_1)) {
      ZipEntry found = zip.getEntry(entry.get());
      return copy(
          checked(zip.getInputStream(found), found.getCrc()),
          () -> Math.min(Files.size(file), found.getCompressedSize()));
    }
  }

  /** A {@code ZipFile} does not look at an entry's checksum. */
  private static InputStream checked(InputStream entry, long crc) {
    return new CheckedInputStream(entry, new CRC32()) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count < 0 && getChecksum().getValue() != crc) {
          throw new ZipException("wrong checksum");
        }
        return count;
      }
    };
  }

  private static boolean isPacked(int magic) {
    return magic >>> 16 == GZIP || magic == LZ4 || magic == ZSTD;
  }

  private static int magicOf(InputStream in) throws IOException {
    in.mark(Integer.BYTES);
    byte[] start = in.readNBytes(Integer.BYTES);
    in.reset();
    return start.length < Integer.BYTES ? 0 : ByteBuffer.wrap(start).getInt();
  }

  private static InputStream unwrap(InputStream packed) throws IOException {
    InputStream in = new BufferedInputStream(packed, BUFFER_BYTES);
    for (int layer = 0; layer < MOST_LAYERS && isPacked(magicOf(in)); layer++) {
      if (magicOf(in) == ZSTD) {
        throw new FormatException("it is compressed with zstd; unpack it with 'zstd -d'");
      }
      // The library's native and unchecked forms are not for input from others.
      in =
          new BufferedInputStream(
              magicOf(in) == LZ4
                  ? new LZ4FrameInputStream(
                      in,
                      LZ4Factory.safeInstance().safeDecompressor(),
                      XXHashFactory.safeInstance().hash32())
                  : new GZIPInputStream(in, BUFFER_BYTES),
              BUFFER_BYTES);
    }
    return in;
  }

  private static Unpacked copy(InputStream packed, PackedBytes source) throws IOException {
    Path plain = temporaryFile();
    boolean kept = false;
    try (OutputStream out = Files.newOutputStream(plain)) {
      Unpacked unpacked = new Unpacked(plain, true, !transfer(packed, out, source));
      kept = true;
      return unpacked;
    } finally {
      if (!kept) {
        Files.delete(plain);
      }
    }
  }

  private static Path temporaryFile() throws IOException {
    try {
      Path file = Files.createTempFile("hotline-unpacked", null);
      file.toFile().deleteOnExit(); // For a Ctrl-C.
      return file;
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  /** Returns whether it came to its end. */
  private static boolean transfer(InputStream packed, OutputStream out, PackedBytes source)
      throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    long size = 0;
    try (InputStream in = unwrap(packed)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        size += count;
        long limit =
            Math.min(LIMIT_BYTES, Math.max(LEAST_LIMIT_BYTES, MOST_GROWTH * source.soFar()));
        if (size > limit) {
          throw new FormatException(
              "it unpacks to more than the limit of "
                  + Sizes.format(limit)
                  + " for its size; if it is a true recording, unpack it yourself");
        }
        write(buffer, count, out);
      }
      return true;
    } catch (FormatException e) {
      throw e;
    } catch (EOFException e) {
      return false;
    } catch (IOException | RuntimeException e) {
      // What has come out so far may be wrong without showing it.
      throw new FormatException(
          "its compression is damaged (" + Failures.describe(e) + "); copy it again", e);
    }
  }

  private static void write(byte[] buffer, int count, OutputStream out) throws FormatException {
    try {
      out.write(buffer, 0, count);
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  private static FormatException noRoom(IOException e) {
    return new FormatException(
        "it cannot be unpacked into the temporary directory ("
            + Failures.describe(e)
            + "); make room there, or unpack it yourself",
        e);
  }

  @Override
  public void close() throws IOException {
    if (isTemporary) {
      Files.delete(path);
    }
  }
}
