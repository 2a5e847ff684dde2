package dev.hotline.agent.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.Method;
import dev.hotline.format.StackTree;
import dev.hotline.format.Stubs;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns what the native library hands over into blocks. */
final class Copies {
  private static final int MIN_RECORD_BYTES = 12;

  private final ByteBuffer in;
  private final List<Method> methods = new ArrayList<>();
  private final List<int[]> lineTables = new ArrayList<>();
  private final Map<Method, Integer> bytecodeLengths = new HashMap<>();

  Copies(byte[] bytes) {
    this.in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  Stubs readStubs() {
    Map<Long, String> names = new HashMap<>();
    while (in.hasRemaining()) {
      names.put(in.getLong(), string());
    }
    return new Stubs(names);
  }

  CompiledCode readCode(long id) {
    for (int i = in.getInt(); i > 0; i--) {
      readMethod();
    }
    long address = in.getLong();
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
    bytecodeLengths.put(method, in.getInt());
    int[] lines = new int[2 * in.getInt()];
    for (int i = 0; i < lines.length; i++) {
      lines[i] = in.getInt();
    }
    lineTables.add(lines);
  }

  private DebugRecords readRecords() {
    StackTree.Builder scopes = new StackTree.Builder();
    int[] offsets = new int[in.remaining() / MIN_RECORD_BYTES];
    int[] scopeIds = new int[offsets.length];
    int[] path = {StackTree.EMPTY};
    int count = 0;
    while (in.hasRemaining()) {
      int offset = in.getInt();
      int depth = in.getInt();
      int end = depth + in.getInt();
      path = end < path.length ? path : Arrays.copyOf(path, 2 * end);
      for (; depth < end; depth++) {
        path[depth + 1] = scopes.push(path[depth], scopes.frameId(readFrame(depth)));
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

  private Frame readFrame(int depth) {
    int method = in.getInt();
    int bci = Math.max(in.getInt(), Frame.NO_BCI);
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
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private String string() {
    return new String(bytes(), UTF_8);
  }
}
