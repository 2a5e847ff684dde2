package dev.hotline.bench.harness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** An odd number of measurements of one thing. */
public final class Spread {
  public static final List<String> COLUMNS = List.of("Median", "Least", "Most");

  private final List<Double> values = new ArrayList<>();

  public void add(double value) {
    values.add(value);
  }

  public List<String> cells(String pattern) {
    Collections.sort(values);
    List<String> cells = new ArrayList<>();
    for (int index : new int[] {values.size() / 2, 0, values.size() - 1}) {
      cells.add(String.format(Locale.ROOT, pattern, values.get(index)));
    }
    return cells;
  }
}
