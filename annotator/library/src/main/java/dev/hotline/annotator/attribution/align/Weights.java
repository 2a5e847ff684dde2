package dev.hotline.annotator.attribution.align;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.tree.Action;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The cost of each feature, which is the logarithm of the odds against it. In their file, a line
 * has a table, a row, and {@code COLUMN=COST} for each cell that has one.
 */
final class Weights {
  static final Weights FITTED = parse(resource("weights.txt"));

  private final double[] costs;
  private final double[] odds;

  Weights(double[] costs) {
    this.costs = costs.clone();
    this.odds = Arrays.stream(costs).map(cost -> Math.exp(-cost)).toArray();
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Weights.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Weights parse(String text) {
    double[] costs = new double[FeatureTable.FEATURES];
    Arrays.fill(costs, 0, FeatureTable.MAKES.end(), Double.POSITIVE_INFINITY);
    Map<String, FeatureTable> tables = new HashMap<>();
    FeatureTable.ALL.forEach(table -> tables.put(table.name, table));
    for (String line : text.lines().filter(it -> !it.isBlank() && it.charAt(0) != '#').toList()) {
      String[] words = line.split(" ", -1);
      FeatureTable table = tables.get(words[0]);
      Objects.requireNonNull(table, line);
      int row = Objects.checkIndex(table.rows.indexOf(words[1]), table.rows.size());
      for (int i = 2; i < words.length; i++) {
        int equals = words[i].indexOf('=');
        int column = table.columns.indexOf(words[i].substring(0, equals));
        costs[table.at(row, Objects.checkIndex(column, table.columns.size()))] =
            Double.parseDouble(words[i].substring(equals + 1));
      }
    }
    return new Weights(costs);
  }

  boolean allows(Action action, Op op) {
    return odds[FeatureTable.MAKES.at(action, op)] > 0;
  }

  double cost(int feature) {
    return costs[feature];
  }

  double odds(int feature) {
    return odds[feature];
  }
}
