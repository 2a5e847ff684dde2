package dev.hotline.format;

import java.util.Set;

/**
 * Looks up a few things in a class file, and decodes nothing else. ASM decodes every member, and
 * loading and compiling it would cost the target more than all the reading. Damage shows as a
 * {@link RuntimeException}.
 */
public final class ClassFileReader {
  private static final int MAGIC = 0xCAFEBABE;
  private static final int ACC_NATIVE = 0x100;
  private static final int UTF_8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  // By tag, the bytes that follow it. Text has its length there.
  private static final int[] CONSTANT_BYTES = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };
  private static final int NONE = -1;

  private final byte[] bytes;
  private final int[] constants;
  private final int[] methods;
  private final int attributes;

  public ClassFileReader(byte[] bytes) {
    this.bytes = bytes;
    if (u4(0) != MAGIC) {
      throw new IllegalArgumentException("it is no class file");
    }
    this.constants = new int[u2(8)];
    int interfaces = indexConstants(10) + 6;
    int fields = interfaces + 2 + 2 * u2(interfaces);
    int methodList = indexMembers(fields + 2, new int[u2(fields)]);
    this.methods = new int[u2(methodList)];
    this.attributes = indexMembers(methodList + 2, methods);
  }

  private int indexConstants(int start) {
    int at = start;
    for (int index = 1; index < constants.length; index += isWide(index) ? 2 : 1) {
      constants[index] = at + 1;
      at = afterConstant(at);
    }
    return at;
  }

  private boolean isWide(int index) {
    int tag = bytes[constants[index] - 1];
    return tag == LONG || tag == DOUBLE;
  }

  private int afterConstant(int at) {
    int size = CONSTANT_BYTES[bytes[at]];
    if (size == 0) {
      throw new IllegalArgumentException("a constant is of an unknown kind");
    }
    return at + 1 + size + (bytes[at] == UTF_8 ? u2(at + 1) : 0);
  }

  private int indexMembers(int start, int[] members) {
    int at = start;
    for (int i = 0; i < members.length; i++) {
      members[i] = at;
      at += 8;
      for (int left = u2(at - 2); left > 0; left--) {
        at = afterAttribute(at);
      }
    }
    return at;
  }

  private int afterAttribute(int at) {
    int length = u4(at + 2);
    if (length < 0 || length > bytes.length - at - 6) {
      throw new IllegalArgumentException("an attribute runs past the end of its file");
    }
    return at + 6 + length;
  }

  /** Where the content of an attribute in a list begins, or {@link #NONE}. */
  private int attribute(int list, String name) {
    for (int left = u2(list), at = list + 2; left > 0; left--) {
      int next = afterAttribute(at);
      if (says(at, name)) {
        return at + 6;
      }
      at = next;
    }
    return NONE;
  }

  String sourceFile() {
    int at = attribute(attributes, "SourceFile");
    return at == NONE ? "" : text(at);
  }

  String smap() {
    int at = attribute(attributes, "SourceDebugExtension");
    return at == NONE ? "" : decode(at, u4(at - 4));
  }

  Set<String> nativeMethods() {
    Set<String> names = OwnMap.set();
    for (int method : methods) {
      if ((u2(method) & ACC_NATIVE) != 0) {
        names.add(text(method + 2));
      }
    }
    return names;
  }

  /** Tells of each call and each read of a static field in a method, if this class has it. */
  public void findUses(Method method, Uses uses) {
    for (int member : methods) {
      if (says(member + 2, method.name()) && says(member + 4, method.descriptor())) {
        int code = attribute(member + 6, "Code");
        if (code != NONE) {
          findUses(code + 8, code + 8 + u4(code + 4), uses);
        }
      }
    }
  }

  private void findUses(int start, int end, Uses uses) {
    for (int at = start; at < end; at = Instructions.next(this, start, at)) {
      if (u1(at) == Instructions.GETSTATIC) {
        uses.readsStatic(owner(constant(at + 1)));
      } else if (Instructions.namesCallee(u1(at))) {
        int callee = constant(at + 1);
        int signature = constant(callee + 2);
        uses.calls(new Method(owner(callee), text(signature), text(signature + 2)));
      }
    }
  }

  private String owner(int member) {
    return text(constant(member)).replace('/', '.');
  }

  /** Where the constant lies whose index is at an offset. */
  private int constant(int at) {
    return constants[u2(at)];
  }

  private String text(int at) {
    return decode(constant(at) + 2, u2(constant(at)));
  }

  /** Most texts differ in their first character, and need not be decoded. */
  private boolean says(int at, String expected) {
    int first = bytes[constant(at) + 2];
    return (first < 0 || first == expected.charAt(0)) && text(at).equals(expected);
  }

  /** The JVM's modified UTF-8, which has three bytes for each half of a surrogate pair. */
  private String decode(int start, int length) {
    if (Utf8.isAscii(bytes, start, length)) {
      return Utf8.decode(bytes, start, length);
    }
    char[] chars = new char[length];
    int count = 0;
    for (int at = start; at < start + length; ) {
      int next = bytes[at++];
      if (next < 0) {
        boolean two = (next & 0x20) == 0;
        next = (next & 0x1F) << 6 | (bytes[at++] & 0x3F);
        next = two ? next : next << 6 | (bytes[at++] & 0x3F);
      }
      chars[count++] = (char) next;
    }
    return new String(chars, 0, count);
  }

  int u1(int at) {
    return bytes[at] & 0xFF;
  }

  private int u2(int at) {
    return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
  }

  int u4(int at) {
    return u2(at) << 16 | u2(at + 2);
  }

  /** What a method's instructions refer to. Classes have their binary names. */
  public interface Uses {
    void readsStatic(String className);

    void calls(Method callee);
  }
}
