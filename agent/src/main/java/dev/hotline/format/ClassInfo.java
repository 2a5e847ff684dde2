package dev.hotline.format;

import java.util.Set;
import java.util.TreeSet;

/** What leads from a sampled class to its source. A string is empty where it is unknown. */
public final class ClassInfo extends Block {
  // Room for a range on each of the 65,535 lines that a class can have, in both of Kotlin's strata.
  private static final int MAX_SMAP_CHARS = 4 << 20;

  private final String name;
  private final String sourceFile;
  private final String smap;
  private final String origin;
  private final long hash;
  private final Set<String> nativeMethods;

  public ClassInfo(
      String name,
      String sourceFile,
      String smap,
      String origin,
      long hash,
      Set<String> nativeMethods) {
    this.name = name;
    this.sourceFile = sourceFile;
    this.smap = smap;
    this.origin = origin;
    this.hash = hash;
    this.nativeMethods = Set.copyOf(nativeMethods);
  }

  /** The binary name. */
  public String name() {
    return name;
  }

  /** The {@code SourceFile} attribute. */
  public String sourceFile() {
    return sourceFile;
  }

  /** The {@code SourceDebugExtension} attribute. */
  public String smap() {
    return smap;
  }

  /** The URL of the jar, directory, module or launched source file that the class came from. */
  public String origin() {
    return origin;
  }

  /** The {@link ClassBytes#hash} of the class file. */
  public long hash() {
    return hash;
  }

  /** The names of the methods that are native, and so have no lines. */
  public Set<String> nativeMethods() {
    return nativeMethods;
  }

  @Override
  BlockType type() {
    return BlockType.CLASS_INFO;
  }

  @Override
  void encode(Encoder out) {
    out.string(name).string(sourceFile).string(smap).string(origin).number(hash);
    out.strings(nativeMethods.size() > 1 ? new TreeSet<>(nativeMethods) : nativeMethods);
  }

  static ClassInfo decode(Decoder in) throws FormatException {
    String name = in.string();
    String sourceFile = in.string();
    String smap = in.string();
    if (smap.length() > MAX_SMAP_CHARS) {
      throw new FormatException("a source map is over the limit of 4 MB");
    }
    return new ClassInfo(
        name, sourceFile, smap, in.string(), in.number(), Set.copyOf(in.strings()));
  }
}
