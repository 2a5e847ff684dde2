package dev.hotline.format;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The header that goes before each block's payload. */
final class Framing {
  static final int MARKER = 0xB10C_4C48;
  static final int HEADER_BYTES = 26;
  static final int MAX_PAYLOAD_BYTES = 64 << 20;

  private static final BlockType[] TYPES = BlockType.values();
  private static final int TYPE = 4;
  private static final int RECORDING = 6;
  private static final int LENGTH = 14;
  private static final int PAYLOAD_CRC = 18;
  private static final int HEADER_CRC = 22;

  private final ByteBuffer header;

  Framing(byte[] header) {
    this.header = ByteBuffer.wrap(header);
  }

  /** Writes the header into the room that was left for it at the start of a block. */
  static void frame(int type, long recording, byte[] block, int size) {
    put(block, 0, TYPE, MARKER);
    put(block, TYPE, RECORDING, type);
    put(block, RECORDING, LENGTH, recording);
    put(block, LENGTH, PAYLOAD_CRC, (long) size - HEADER_BYTES);
    put(block, PAYLOAD_CRC, HEADER_CRC, crc(block, HEADER_BYTES, size));
    put(block, HEADER_CRC, HEADER_BYTES, crc(block, 0, HEADER_CRC));
  }

  private static void put(byte[] block, int from, int to, long value) {
    for (int at = from; at < to; at++) {
      block[at] = (byte) (value >>> (Byte.SIZE * (to - 1 - at)));
    }
  }

  /** The header has a CRC of its own, so that a damaged length is never acted on. */
  boolean isValid() {
    return header.getInt(0) == MARKER
        && header.getInt(HEADER_CRC) == crc(header.array(), 0, HEADER_CRC)
        && length() >= 0
        && length() <= MAX_PAYLOAD_BYTES;
  }

  /** The block, or null if its type is unknown. */
  @Nullable Block decode(byte[] payload, SharedFrames shared) throws FormatException {
    if (header.getInt(PAYLOAD_CRC) != crc(payload, 0, payload.length)) {
      throw new FormatException("a block fails its CRC");
    }
    return type() < TYPES.length ? TYPES[type()].decode(new Decoder(payload, shared)) : null;
  }

  int type() {
    return Short.toUnsignedInt(header.getShort(TYPE));
  }

  long recording() {
    return header.getLong(RECORDING);
  }

  int length() {
    return header.getInt(LENGTH);
  }

  private static int crc(byte[] bytes, int from, int to) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue();
  }
}
