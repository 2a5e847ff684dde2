package dev.hotline.format;

import dev.hotline.stack.Method;

/** The instructions of one nmethod, as the compiler left them, with its debug records. */
public final class CompiledCode extends Block {
  private final long id;
  private final long address;
  private final Method method;
  private final byte[] bytes;

  // Kept encoded until it is asked for, since a view may select none of this code's samples.
  private final Records records;

  @FunctionalInterface
  interface Records {
    DebugRecords decode() throws FormatException;
  }

  public CompiledCode(long id, long address, Method method, byte[] bytes, DebugRecords records) {
    this(id, address, method, bytes.clone(), () -> records);
  }

  CompiledCode(long id, long address, Method method, byte[] bytes, Records records) {
    this.id = id;
    this.address = address;
    this.method = method;
    this.bytes = bytes;
    this.records = records;
  }

  /** What {@link Sum#code} refers to. It stands for an address and a lifetime together. */
  public long id() {
    return id;
  }

  public long address() {
    return address;
  }

  public Method method() {
    return method;
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** Decodes the records anew. */
  public DebugRecords records() throws FormatException {
    return records.decode();
  }

  @Override
  BlockType type() {
    return BlockType.COMPILED_CODE;
  }

  @Override
  void encode(Encoder out) throws FormatException {
    out.number(id).number(address);
    out.string(method.className()).string(method.name()).string(method.descriptor());
    Encoder encoded = new Encoder();
    records().encode(encoded);
    out.bytes(bytes).bytes(encoded.toByteArray());
  }

  static CompiledCode decode(Decoder in) throws FormatException {
    return new CompiledCode(
        in.number(),
        in.number(),
        new Method(in.string(), in.string(), in.string()),
        in.bytes(),
        encodedIn(in.bytes()));
  }

  private static Records encodedIn(byte[] bytes) {
    return () -> DebugRecords.decode(new Decoder(bytes));
  }
}
