package dev.hotline.agent.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.Longs;
import dev.hotline.format.Method;
import dev.hotline.format.OwnMap;
import dev.hotline.format.PairIds;
import dev.hotline.format.StackTree;
import dev.hotline.format.Stubs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Turns what the native library hands over into blocks. */
final class Copies {
  private static final int MIN_RECORD_BYTES = 8;

  private final byte[] in;
  private final List<Method> methods = new ArrayList<>();
  private final List<int[]> lineTables = new ArrayList<>();
  private final Map<Method, Integer> bytecodeLengths = new OwnMap<>();
  private int position;

  Copies(byte[] bytes) {
    this.in = bytes;
  }

  Stubs readStubs() {
    Map<Long, String> names = new OwnMap<>();
    while (position < in.length) {
      names.put(readLong(), string());
    }
    return new Stubs(names);
  }

  CompiledCode readCode(long id) {
    for (int i = readInt(); i > 0; i--) {
      readMethod();
    }
    long address = readLong();
    byte[] code = bytes();
    return new CompiledCode(id, address, methods.get(0), code, readRecords());
  }

  /** After {@link #readCode}, the compiled method and those inlined into it. */
  List<Method> methods() {
    return methods;
  }

  private void readMethod() {
    String signature = string();
    String className = signature.substring(1, signature.length() - 1).replace('/', '.');
    Method method = new Method(className, string(), string());
    methods.add(method);
    bytecodeLengths.put(method, readInt());
    int[] lines = new int[2 * readInt()];
    for (int i = 0; i < lines.length; i++) {
      lines[i] = readInt();
    }
    lineTables.add(lines);
  }

  private DebugRecords readRecords() {
    StackTree.Builder scopes = new StackTree.Builder();
    PairIds places = new PairIds();
    Longs frameIds = new Longs();
    int[] offsets = new int[(in.length - position) / MIN_RECORD_BYTES];
    int[] scopeIds = new int[offsets.length];
    int[] path = {StackTree.EMPTY};
    int count = 0;
    while (position < in.length) {
      int offset = readInt();
      int depth = readShort();
      int end = depth + readShort();
      path = end < path.length ? path : Arrays.copyOf(path, 2 * end);
      for (; depth < end; depth++) {
        int method = readShort();
        int bci = readShort() - 1;
        int place = places.id(depth == 0 ? ~method : method, bci);
        if (place == frameIds.size()) {
          frameIds.add(scopes.frameId(frameAt(method, bci, depth)));
        }
        path[depth + 1] = scopes.push(path[depth], (int) frameIds.get(place));
      }
      if (offset >= 0 && (count == 0 || offset > offsets[count - 1])) {
        offsets[count] = offset;
        scopeIds[count++] = path[end];
      }
    }
    return new DebugRecords(
        scopes.build(),
        Arrays.copyOf(offsets, count),
        Arrays.copyOf(scopeIds, count),
        bytecodeLengths);
  }

  private Frame frameAt(int method, int bci, int depth) {
    int[] lines = lineTables.get(method);
    int line = lines.length == 0 ? Frame.NO_LINE : lines[1];
    for (int i = 0, nearest = -1; i < lines.length; i += 2) {
      if (lines[i] <= bci && lines[i] >= nearest) {
        nearest = lines[i];
        line = lines[i + 1];
      }
    }
    return new Frame(
        methods.get(method), bci, line, depth == 0 ? FrameKind.JAVA : FrameKind.INLINED);
  }

  private byte[] bytes() {
    int length = readInt();
    return Arrays.copyOfRange(in, skip(length), position);
  }

  /** Returns where the bytes begin that it passes over. */
  private int skip(int length) {
    position += length;
    return position - length;
  }

  /** The library is built for x86-64 only. A ByteBuffer would have C2 compile the JDK's code. */
  private int readShort() {
    int at = position;
    position = at + Short.BYTES;
    return (in[at] & 0xFF) | (in[at + 1] & 0xFF) << 8;
  }

  private int readInt() {
    return readShort() | readShort() << 16;
  }

  private long readLong() {
    return Integer.toUnsignedLong(readInt()) | (long) readInt() << 32;
  }

  private String string() {
    int length = readInt();
    return new String(in, skip(length), length, UTF_8);
  }
}
