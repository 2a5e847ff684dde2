package dev.hotline.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** An odd number of measurements of one thing. */
final class Spread {
  static final List<String> COLUMNS = List.of("Median", "Least", "Most");

  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  List<String> cells(String pattern) {
    Collections.sort(values);
    List<String> cells = new ArrayList<>();
    for (int index : new int[] {values.size() / 2, 0, values.size() - 1}) {
      cells.add(String.format(Locale.ROOT, pattern, values.get(index)));
    }
    return cells;
  }
}
