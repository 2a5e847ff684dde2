package dev.hotline.format;

import dev.hotline.util.OwnMap;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/**
 * Cuts a class file down to its names, its bytecode and its lines. The text of every string
 * constant goes, and so do the values in annotations, since either may be a secret.
 *
 * <p>Each constant keeps its index and each instruction its place, which a library that writes the
 * file anew would not promise.
 */
public final class ClassFiles {
  private static final int POOL = 10;
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int NAME_AND_TYPE = 12;
  // By tag, the bytes that follow it, and whether the first two lead to a name.
  private static final String SIZES = "...4488224444..324422";
  private static final String NAMES = ".......y....y...y..yy";
  private static final int NATIVE = 0x100;
  private static final int LOCAL_VARIABLE_BYTES = 10;
  private static final int HANDLER_BYTES = 8;

  // Nothing grows, so what stays is moved towards the start of the one array.
  private final byte[] bytes;
  private final int[] constants;
  private final boolean[] needed;
  private final String[] attributeNames;
  private final Set<String> natives = OwnMap.set();
  private String source = "";
  private String smap = "";
  private int from = POOL;
  private int to;

  private ClassFiles(byte[] bytes) {
    this.bytes = bytes;
    this.constants = new int[twoAt(POOL - 2)];
    this.needed = new boolean[constants.length];
    this.attributeNames = new String[constants.length];
  }

  /** What a profile keeps of a class. */
  public static final class Kept {
    private final ClassInfo info;
    private final Optional<ClassBytes> file;

    private Kept(ClassInfo info, Optional<ClassBytes> file) {
      this.info = info;
      this.file = file;
    }

    public ClassInfo info() {
      return info;
    }

    /** Nothing of a file that does not parse, since nobody can tell where its strings are. */
    public Optional<ClassBytes> file() {
      return file;
    }

    public void writeTo(BlockSink out) throws IOException {
      out.write(info);
      if (file.isPresent()) {
        out.write(file.get());
      }
    }
  }

  /** Reads a class file, and overwrites the array. */
  public static Kept keep(String name, byte[] bytes, String origin) {
    try {
      ClassFiles read = new ClassFiles(bytes);
      ClassBytes file = new ClassBytes(name, bytes, read.cut());
      return new Kept(
          new ClassInfo(name, read.source, read.smap, origin, file.hash(), read.natives),
          Optional.of(file));
    } catch (IOException | IndexOutOfBoundsException e) {
      return new Kept(new ClassInfo(name, "", "", origin, 0, Set.of()), Optional.empty());
    }
  }

  /** Returns the length of what is left. */
  private int cut() throws IOException {
    if (twoAt(0) != 0xCAFE || twoAt(2) != 0xBABE) {
      throw new FormatException("it is no class file");
    }
    for (int index = 1; index < constants.length; index++) {
      index += readConstant(index);
    }
    int rest = from;
    to = from;
    copy(8 + 2 * twoAt(from + 6)); // Its flags, its name and its supertypes.
    copyMembers(false);
    copyMembers(true);
    copyAttributes(false);
    int end = to;
    to = POOL;
    for (int index = 1; index < constants.length; index++) {
      copyConstant(index);
    }
    from = rest;
    copy(end - rest);
    return to;
  }

  /** Returns 1 for a constant that takes the next index too. */
  private int readConstant(int index) throws FormatException {
    int tag = bytes[from];
    constants[index] = from;
    if (NAMES.charAt(tag) == 'y') {
      needed[twoAt(from + 1)] = true;
    }
    if (tag == NAME_AND_TYPE) {
      needed[twoAt(from + 3)] = true;
    }
    from += sizeOf(from);
    return tag == LONG || tag == DOUBLE ? 1 : 0;
  }

  private int sizeOf(int constant) throws FormatException {
    int tag = bytes[constant];
    if (tag != UTF8 && SIZES.charAt(tag) == '.') {
      throw new FormatException("a constant is of an unknown kind");
    }
    return 1 + (tag == UTF8 ? 2 + twoAt(constant + 1) : SIZES.charAt(tag) - '0');
  }

  private void copyConstant(int index) throws FormatException {
    from = constants[index];
    if (from != 0 && bytes[from] == UTF8 && !needed[index]) {
      bytes[to] = UTF8;
      put(to + 1, 2, 0);
      to += 3;
    } else if (from != 0) {
      copy(sizeOf(from));
    }
  }

  private void copyMembers(boolean methods) throws IOException {
    for (int left = copyCount(); left > 0; left--) {
      if (methods && (twoAt(from) & NATIVE) != 0) {
        natives.add(textOf(twoAt(from + 2)));
      }
      needed[twoAt(from + 2)] = true;
      needed[twoAt(from + 4)] = true;
      copy(6);
      copyAttributes(false);
    }
  }

  private void copyAttributes(boolean ofCode) throws IOException {
    int count = to;
    int kept = 0;
    for (int left = copyCount(); left > 0; left--) {
      int name = twoAt(from);
      int length = fourAt(from + 2);
      int next = from + 6 + length;
      int start = to;
      copy(6);
      if (copyAttribute(attributeName(name), length, ofCode)) {
        needed[name] = true;
        put(start + 2, 4, to - start - 6);
        kept++;
      } else {
        to = start;
      }
      if (next < from) {
        throw new FormatException("an attribute is longer than it says");
      }
      from = next;
    }
    put(count, 2, kept);
  }

  /** Returns false for one that is left out. */
  private boolean copyAttribute(String name, int length, boolean ofCode) throws IOException {
    switch (name) {
      case "Code":
        if (!ofCode) {
          copy(8 + fourAt(from + 4));
          copy(2 + HANDLER_BYTES * twoAt(from));
          copyAttributes(true);
        }
        return !ofCode;
      case "LocalVariableTable": // Kotlin names its inlined functions there.
        for (int at = from + 2; at < from + length; at += LOCAL_VARIABLE_BYTES) {
          needed[twoAt(at + 4)] = true;
          needed[twoAt(at + 6)] = true;
        }
        break;
      case "RuntimeVisibleAnnotations": // Those that mark the JDK's intrinsics have no values.
        if (length != 2 + 4 * twoAt(from)) {
          return false;
        }
        for (int at = from + 2; at < from + length; at += 4) {
          needed[twoAt(at)] = true;
        }
        break;
      case "SourceFile":
        needed[twoAt(from)] = true;
        source = textOf(twoAt(from));
        break;
      case "SourceDebugExtension":
        smap = textAt(from, length);
        break;
      case "LineNumberTable":
      case "BootstrapMethods":
      case "Synthetic":
        break;
      default:
        return false;
    }
    copy(length);
    return true;
  }

  private String attributeName(int index) {
    if (attributeNames[index] == null) {
      attributeNames[index] = textOf(index);
    }
    return attributeNames[index];
  }

  private String textOf(int index) {
    return textAt(constants[index] + 3, twoAt(constants[index] + 1));
  }

  /** Modified UTF-8, of which the JDK's own reader takes no more than 64 KB. */
  private String textAt(int start, int length) {
    StringBuilder text = new StringBuilder(length);
    for (int at = start; at < start + length; ) {
      int first = bytes[at++] & 0xFF;
      int more = first < 0xC0 ? 0 : first < 0xE0 ? 1 : 2;
      int value = more == 0 ? first : first & (0x3F >> more);
      for (; more > 0; more--) {
        value = value << 6 | (bytes[at++] & 0x3F);
      }
      text.append((char) value);
    }
    return text.toString();
  }

  private int copyCount() {
    copy(2);
    return twoAt(to - 2);
  }

  private void copy(int length) {
    System.arraycopy(bytes, from, bytes, to, length);
    from += length;
    to += length;
  }

  private int twoAt(int at) {
    return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
  }

  private int fourAt(int at) throws FormatException {
    int length = twoAt(at) << 16 | twoAt(at + 2);
    if (length < 0 || length > bytes.length) {
      throw new FormatException("an attribute runs past the end of its class file");
    }
    return length;
  }

  private void put(int at, int width, int value) {
    for (int i = 0; i < width; i++) {
      bytes[at + i] = (byte) (value >>> (8 * (width - 1 - i)));
    }
  }
}
