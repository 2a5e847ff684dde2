package dev.hotline.annotator.jit;

import dev.hotline.stack.Method;
import java.util.SortedMap;
import java.util.TreeMap;

/** One copy of a method in a compilation: the compiled method, or one that was inlined. */
final class Scope {
  final Method method;
  final SortedMap<Integer, Point> points = new TreeMap<>();
  final Meter time = new Meter();
  long self;

  /** Whether the machine code has a debug record in this copy. */
  boolean recorded;

  Scope(Method method) {
    this.method = method;
  }

  Point at(int bci) {
    return points.computeIfAbsent(bci, index -> new Point());
  }
}
