package dev.hotline.format;

import dev.hotline.stack.Method;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** How often a method and each of its lines have run so far. */
public final class MethodCounts {
  // Two years at a billion a second.
  private static final long MAX_COUNT = 1L << 56;

  private final int id;
  private final Method method;
  private final long sinceNanos;
  private final long invocations;
  private final SortedMap<Integer, Long> lines;

  public MethodCounts(
      int id, Method method, long sinceNanos, long invocations, Map<Integer, Long> lines) {
    this.id = id;
    this.method = method;
    this.sinceNanos = sinceNanos;
    this.invocations = invocations;
    this.lines = Collections.unmodifiableSortedMap(new TreeMap<>(lines));
  }

  /** Later counts with this id replace these. Another version of the method has another id. */
  public int id() {
    return id;
  }

  public Method method() {
    return method;
  }

  /** When counting began, from the recording's start, or 0 if the method had not run before. */
  public long sinceNanos() {
    return sinceNanos;
  }

  public long invocations() {
    return invocations;
  }

  /** The executions of every line that has code. */
  public SortedMap<Integer, Long> lines() {
    return lines;
  }

  void encode(Encoder out) {
    out.number(id).string(method.className()).string(method.name()).string(method.descriptor());
    out.number(sinceNanos).number(invocations).number(lines.size());
    lines.forEach((line, count) -> out.number(line).number(count));
  }

  static MethodCounts decode(Decoder in) throws FormatException {
    int id = in.index(Integer.MAX_VALUE);
    Method method = new Method(in.string(), in.string(), in.string());
    long since = in.below(Long.MAX_VALUE);
    long invocations = in.below(MAX_COUNT);
    Map<Integer, Long> lines = new TreeMap<>();
    for (int i = in.count(); i > 0; i--) {
      lines.put(in.index(Integer.MAX_VALUE), in.below(MAX_COUNT));
    }
    return new MethodCounts(id, method, since, invocations, lines);
  }
}
