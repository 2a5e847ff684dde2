package dev.hotline.format;

import java.util.Arrays;

/**
 * The operations of some consecutive time slices. It goes with the samples since the last status,
 * and holds only once the next status says that those are all in the file.
 */
public final class Work extends Block {
  // A slice of a billion operations a nanosecond would not reach it.
  private static final long MAX_OPERATIONS = 1L << 57;

  private final int firstSlice;
  private final long[] operations;

  public Work(int firstSlice, long... operations) {
    this.firstSlice = firstSlice;
    this.operations = operations.clone();
  }

  public int firstSlice() {
    return firstSlice;
  }

  /** The first slice after its last. */
  public int endSlice() {
    return firstSlice + operations.length;
  }

  public long in(int slice) {
    return operations[slice - firstSlice];
  }

  /** The work from a slice on, with that slice as its first. */
  public Work since(int slice) {
    int skipped = Math.min(Math.max(0, slice - firstSlice), operations.length);
    return new Work(
        Math.max(0, firstSlice - slice),
        Arrays.copyOfRange(operations, skipped, operations.length));
  }

  @Override
  BlockType type() {
    return BlockType.WORK;
  }

  @Override
  void encode(Encoder out) {
    out.number(firstSlice).number(operations.length);
    for (long count : operations) {
      out.number(count);
    }
  }

  static Work decode(Decoder in) throws FormatException {
    int firstSlice = in.index(Integer.MAX_VALUE - Framing.MAX_PAYLOAD_BYTES);
    long[] operations = new long[in.count()];
    for (int i = 0; i < operations.length; i++) {
      operations[i] = in.below(MAX_OPERATIONS);
    }
    return new Work(firstSlice, operations);
  }
}
