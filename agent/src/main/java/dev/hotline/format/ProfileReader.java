package dev.hotline.format;

import dev.hotline.util.OwnMap;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;

/**
 * Reads the whole blocks of a profile file. After damage it goes on at the next block, since a JVM
 * that was killed in mid-write may share the file with others that lived on.
 */
public final class ProfileReader {
  private static final int SEARCH_BYTES = 1 << 12;
  // Headers can be made to lie inside one another's payloads, each of which would be read in turn.
  private static final int MOST_REREADS = 8;

  private final RandomAccessFile file;
  private final long size;
  private final LongFunction<BlockSink> recordings;
  private final SharedFrames shared = new SharedFrames();
  private long readInVain;

  private ProfileReader(RandomAccessFile file, LongFunction<BlockSink> recordings)
      throws IOException {
    this.file = file;
    this.size = file.length();
    this.recordings = recordings;
  }

  /**
   * Gives each block to the sink for its recording's id. One that the sink refuses with a {@link
   * FormatException} counts as damaged.
   *
   * @return the number of bytes that belong to no whole block
   */
  public static long read(Path path, LongFunction<BlockSink> recordings) throws IOException {
    return read(path, recordings, position -> {});
  }

  /** The same, telling {@code reached} the position after each block. */
  public static long read(Path path, LongFunction<BlockSink> recordings, LongConsumer reached)
      throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      return new ProfileReader(file, recordings).readAll(reached);
    }
  }

  /**
   * Whether its recordings add up to a time, or it cannot be told. It decodes only their totals.
   */
  static boolean lasts(Path path, long nanos) {
    Map<Long, Long> elapsed = new OwnMap<>();
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      ProfileReader reader =
          new ProfileReader(
              file,
              recording -> status -> elapsed.put(recording, ((Status) status).elapsedNanos()));
      long sum = 0;
      for (long at = ProfileFile.HEADER_BYTES;
          sum < nanos && at + Framing.HEADER_BYTES <= reader.size; ) {
        Framing framing = new Framing(reader.bytesAt(at, Framing.HEADER_BYTES));
        if (!framing.isValid()) {
          return true;
        } else if (framing.type() == BlockType.STATUS.ordinal()) {
          sum -= elapsed.getOrDefault(framing.recording(), 0L);
          reader.readBlock(at);
          sum += elapsed.getOrDefault(framing.recording(), 0L);
        }
        at += Framing.HEADER_BYTES + framing.length();
      }
      return sum >= nanos;
    } catch (IOException e) {
      return true;
    }
  }

  private long readAll(LongConsumer reached) throws IOException {
    ProfileFile.checkHeader(bytesAt(0, ProfileFile.HEADER_BYTES));
    long unread = 0;
    long position = ProfileFile.HEADER_BYTES;
    while (position < size) {
      long next = readBlock(position);
      if (next == position) {
        next = readInVain > MOST_REREADS * size ? size : nextHeader(position + 1);
        unread += next - position;
      }
      position = next;
      reached.accept(position);
    }
    return unread;
  }

  /** Returns the position after the block, or its own position if it is not whole. */
  private long readBlock(long position) throws IOException {
    long start = position + Framing.HEADER_BYTES;
    if (start > size) {
      return position;
    }
    Framing framing = new Framing(bytesAt(position, Framing.HEADER_BYTES));
    if (!framing.isValid() || framing.length() > size - start) {
      return position;
    }
    byte[] payload = bytesAt(start, framing.length());
    try {
      Block block = framing.decode(payload, shared);
      if (block != null) {
        recordings.apply(framing.recording()).write(block);
      }
    } catch (FormatException e) {
      readInVain += payload.length;
      return position;
    }
    return start + payload.length;
  }

  private long nextHeader(long from) throws IOException {
    for (long start = from; start < size; start += SEARCH_BYTES) {
      ByteBuffer bytes = ByteBuffer.wrap(bytesAt(start, SEARCH_BYTES + Framing.HEADER_BYTES - 1));
      for (int i = 0; i + Framing.HEADER_BYTES <= bytes.limit(); i++) {
        if (bytes.getInt(i) == Framing.MARKER
            && new Framing(bytesAt(start + i, Framing.HEADER_BYTES)).isValid()) {
          return start + i;
        }
      }
    }
    return size;
  }

  private byte[] bytesAt(long position, int most) throws IOException {
    byte[] bytes = new byte[(int) Math.min(most, size - position)];
    file.seek(position);
    file.readFully(bytes);
    return bytes;
  }
}
