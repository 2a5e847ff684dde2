package dev.hotline.annotator.diff.match;

import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What one profile holds about one method of a file.
 *
 * @param code the instructions of each line, or none without the class file
 * @param sampled the self of each line that was on a stack
 * @param lineAt the line of each bytecode index that was on a stack
 */
record Body(
    Method method,
    NavigableMap<Integer, List<String>> code,
    NavigableMap<Integer, Double> sampled,
    Map<Integer, Integer> lineAt) {
  Body(Method method) {
    this(method, new TreeMap<>(), new TreeMap<>(), new HashMap<>());
  }

  /** A JFR recording's class files are today's, and a JSP's lines are not its class file's. */
  boolean hasCode() {
    return !code.isEmpty() && code.keySet().containsAll(sampled.keySet());
  }

  boolean hasSelf() {
    return sampled.values().stream().anyMatch(self -> self > 0);
  }

  List<String> instructions() {
    return code.values().stream().flatMap(List::stream).toList();
  }

  int firstLine() {
    return hasCode() ? code.firstKey() : sampled.isEmpty() ? 0 : sampled.firstKey();
  }
}
