package dev.hotline.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** Follows a profile of one recording while its agent appends to it. */
public final class ProfileTail {
  private final SeekableByteChannel file;
  private long position = ProfileFile.HEADER_BYTES;

  public ProfileTail(SeekableByteChannel file) {
    this.file = file;
  }

  /** Passes on the blocks that have become whole since the last call. */
  public void readInto(BlockSink sink) throws IOException {
    for (long size = file.size(); size - position >= Framing.HEADER_BYTES; ) {
      Framing framing = new Framing(bytesAt(position, Framing.HEADER_BYTES));
      long start = position + Framing.HEADER_BYTES;
      if (!framing.isValid()) {
        throw new FormatException("the agent's profile is damaged; attach again");
      } else if (framing.length() > size - start) {
        return;
      }
      Block block = framing.decode(bytesAt(start, framing.length()), new SharedFrames());
      position = start + framing.length();
      if (block != null) {
        sink.write(block);
      }
    }
  }

  private byte[] bytesAt(long start, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    file.position(start);
    while (bytes.hasRemaining()) {
      if (file.read(bytes) < 0) {
        throw new FormatException("the agent's profile was cut short; attach again");
      }
    }
    return bytes.array();
  }
}
