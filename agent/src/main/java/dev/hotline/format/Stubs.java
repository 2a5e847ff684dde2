package dev.hotline.format;

import dev.hotline.util.OwnMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The names of some of the JVM's stubs, by the address at which each begins. */
public final class Stubs extends Block {
  private final Map<Long, String> names;

  /** Takes the map as it is. */
  public Stubs(Map<Long, String> names) {
    this.names = Collections.unmodifiableMap(names);
  }

  /** Reads what the native library hands over, which is a block's list without its length. */
  public static Stubs of(byte[] copied) throws FormatException {
    Map<Long, String> names = new OwnMap<>();
    for (Decoder in = new Decoder(copied); !in.isAtEnd(); ) {
      names.put(in.number(), in.string());
    }
    return new Stubs(names);
  }

  public Map<Long, String> names() {
    return names;
  }

  @Override
  BlockType type() {
    return BlockType.STUBS;
  }

  @Override
  void encode(Encoder out) {
    out.number(names.size());
    for (Map.Entry<Long, String> stub : names.entrySet()) {
      out.number(stub.getKey()).string(stub.getValue());
    }
  }

  static Stubs decode(Decoder in) throws FormatException {
    Map<Long, String> names = new HashMap<>();
    for (int i = in.count(); i > 0; i--) {
      names.put(in.number(), in.string());
    }
    return new Stubs(names);
  }
}
