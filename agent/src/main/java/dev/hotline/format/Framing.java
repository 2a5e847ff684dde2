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

  static byte[] frame(int type, long recording, byte[] payload) {
    ByteBuffer block = ByteBuffer.allocate(HEADER_BYTES + payload.length);
    block.putInt(MARKER).putShort((short) type).putLong(recording).putInt(payload.length);
    block.putInt(crc(payload, payload.length));
    block.putInt(crc(block.array(), HEADER_CRC));
    return block.put(payload).array();
  }

  /** The header has a CRC of its own, so that a damaged length is never acted on. */
  boolean isValid() {
    return header.getInt(0) == MARKER
        && header.getInt(HEADER_CRC) == crc(header.array(), HEADER_CRC)
        && length() >= 0
        && length() <= MAX_PAYLOAD_BYTES;
  }

  /** The block, or null if its type is unknown. */
  @Nullable Block decode(byte[] payload, SharedFrames shared) throws FormatException {
    if (header.getInt(PAYLOAD_CRC) != crc(payload, payload.length)) {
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

  private static int crc(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
