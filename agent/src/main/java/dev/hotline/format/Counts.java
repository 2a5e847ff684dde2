package dev.hotline.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The exact counts that have changed, and the code that has been found not to be countable. */
public final class Counts extends Block {
  private final List<MethodCounts> methods;
  private final Map<String, String> skipped;

  public Counts(List<MethodCounts> methods, Map<String, String> skipped) {
    this.methods = List.copyOf(methods);
    this.skipped = Map.copyOf(skipped);
  }

  public List<MethodCounts> methods() {
    return methods;
  }

  /**
   * The reason and the remedy, by the name of a class or a method. An empty one takes an earlier
   * one back.
   */
  public Map<String, String> skipped() {
    return skipped;
  }

  @Override
  BlockType type() {
    return BlockType.COUNTS;
  }

  @Override
  void encode(Encoder out) {
    out.number(methods.size());
    methods.forEach(method -> method.encode(out));
    out.number(skipped.size());
    new TreeMap<>(skipped).forEach((name, reason) -> out.string(name).string(reason));
  }

  static Counts decode(Decoder in) throws FormatException {
    List<MethodCounts> methods = new ArrayList<>();
    for (int i = in.count(); i > 0; i--) {
      methods.add(MethodCounts.decode(in));
    }
    Map<String, String> skipped = new TreeMap<>();
    for (int i = in.count(); i > 0; i--) {
      skipped.put(in.string(), in.string());
    }
    return new Counts(methods, skipped);
  }
}
