package dev.hotline.format;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The JVM's map from offsets in a piece of compiled code to scopes. A scope is a stack with the
 * compiled method outermost, and in it the methods that were inlined.
 */
public final class DebugRecords {
  private final StackTree scopes;
  private final int[] offsets;
  private final int[] scopeIds;
  private final Map<Method, Integer> bytecodeLengths;

  /** Takes an offset and a scope for each record, by rising offset. */
  public DebugRecords(
      StackTree scopes, int[] offsets, int[] scopeIds, Map<Method, Integer> bytecodeLengths) {
    this.scopes = scopes;
    this.offsets = offsets.clone();
    this.scopeIds = scopeIds.clone();
    this.bytecodeLengths = Map.copyOf(bytecodeLengths);
  }

  public StackTree scopes() {
    return scopes;
  }

  public int size() {
    return offsets.length;
  }

  /** Where the instruction that a record describes ends. */
  public int offset(int record) {
    return offsets[record];
  }

  public int scope(int record) {
    return scopeIds[record];
  }

  /** The first record at or after an offset, which is the JVM's answer there, or {@link #size}. */
  public int atOrAfter(int offset) {
    int found = Arrays.binarySearch(offsets, offset);
    return found >= 0 ? found : -found - 1;
  }

  /** The length of the bytecode that the JVM ran for a method of some scope, or 0. */
  public int bytecodeLength(Method method) {
    return bytecodeLengths.getOrDefault(method, 0);
  }

  void encode(Encoder out) {
    StackCodec.encode(scopes, out);
    for (Frame frame : scopes.frames()) {
      out.number(bytecodeLength(frame.method()));
    }
    out.number(offsets.length);
    for (int i = 0; i < offsets.length; i++) {
      out.number(offsets[i] - (i == 0 ? 0L : offsets[i - 1])).number(scopeIds[i]);
    }
  }

  static DebugRecords decode(Decoder in) throws FormatException {
    StackTree scopes = StackCodec.decode(in);
    Map<Method, Integer> lengths = new HashMap<>();
    for (Frame frame : scopes.frames()) {
      lengths.put(frame.method(), in.index(Integer.MAX_VALUE));
    }
    int[] offsets = new int[in.count()];
    int[] scopeIds = new int[offsets.length];
    for (int i = 0, offset = 0; i < offsets.length; i++) {
      offset += in.index(Integer.MAX_VALUE - offset);
      offsets[i] = offset;
      scopeIds[i] = in.index(scopes.size());
    }
    return new DebugRecords(scopes, offsets, scopeIds, lengths);
  }
}
