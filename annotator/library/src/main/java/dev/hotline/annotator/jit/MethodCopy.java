package dev.hotline.annotator.jit;

import dev.hotline.stack.Method;
import java.util.SortedMap;
import java.util.TreeMap;

/** One copy of a method in a compilation: the compiled method, or one that was inlined. */
final class MethodCopy {
  final Method method;
  final SortedMap<Integer, CallPoint> points = new TreeMap<>();
  final InclusiveWeight time = new InclusiveWeight();
  long self;

  /** Whether the machine code has a debug record in this copy. */
  boolean recorded;

  MethodCopy(Method method) {
    this.method = method;
  }

  CallPoint at(int bci) {
    return points.computeIfAbsent(bci, index -> new CallPoint());
  }
}
