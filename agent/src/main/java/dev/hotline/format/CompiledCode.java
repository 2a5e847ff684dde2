package dev.hotline.format;

/** The instructions of one nmethod, as the compiler left them, with its debug records. */
public final class CompiledCode extends Block {
  private final long id;
  private final long address;
  private final Method method;
  private final byte[] bytes;

  // Kept encoded until it is asked for, since a view may select none of this code's samples.
  private final byte[] records;

  public CompiledCode(long id, long address, Method method, byte[] bytes, DebugRecords records) {
    this(id, address, method, bytes.clone(), encoded(records));
  }

  private CompiledCode(long id, long address, Method method, byte[] bytes, byte[] records) {
    this.id = id;
    this.address = address;
    this.method = method;
    this.bytes = bytes;
    this.records = records;
  }

  private static byte[] encoded(DebugRecords records) {
    Encoder out = new Encoder();
    records.encode(out);
    return out.toByteArray();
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
    return DebugRecords.decode(new Decoder(records));
  }

  /** About the room that it takes in a file. */
  public int storedSize() {
    return bytes.length + records.length;
  }

  @Override
  BlockType type() {
    return BlockType.COMPILED_CODE;
  }

  @Override
  void encode(Encoder out) {
    out.number(id).number(address);
    out.string(method.className()).string(method.name()).string(method.descriptor());
    out.bytes(bytes).bytes(records);
  }

  static CompiledCode decode(Decoder in) throws FormatException {
    return new CompiledCode(
        in.number(),
        in.number(),
        new Method(in.string(), in.string(), in.string()),
        in.bytes(),
        in.bytes());
  }
}
