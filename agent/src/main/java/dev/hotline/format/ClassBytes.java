package dev.hotline.format;

import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The class file of a sampled class, as {@link ClassFiles} has cut it down. */
public final class ClassBytes extends Block {
  private final String name;
  private final byte[] bytes;

  public ClassBytes(String name, byte[] bytes) {
    this(name, bytes, bytes.length);
  }

  ClassBytes(String name, byte[] bytes, int length) {
    this.name = name;
    this.bytes = Arrays.copyOf(bytes, length);
  }

  public String name() {
    return name;
  }

  /** Not to be changed. A copy for each parser would be much of a report's memory. */
  public byte[] bytes() {
    return bytes;
  }

  /** Two checksums, since a message digest would start the target's security providers. */
  public long hash() {
    CRC32 high = new CRC32();
    high.update(bytes);
    CRC32C low = new CRC32C();
    low.update(bytes);
    return high.getValue() << 32 | low.getValue();
  }

  @Override
  BlockType type() {
    return BlockType.CLASS_BYTES;
  }

  @Override
  void encode(Encoder out) {
    out.string(name).bytes(bytes);
  }

  static ClassBytes decode(Decoder in) throws FormatException {
    return new ClassBytes(in.string(), in.bytes());
  }
}
