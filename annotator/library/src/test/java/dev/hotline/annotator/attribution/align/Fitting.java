package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.align.Masked.Mask;
import dev.hotline.annotator.attribution.align.Masked.Truth;
import dev.hotline.annotator.attribution.align.Region.Edge;
import dev.hotline.annotator.attribution.align.Region.Node;
import dev.hotline.annotator.attribution.machine.Op.Role;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.format.DebugRecords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * Fits the weights so that hidden records become as likely as can be. The gradient of a cost is how
 * often its feature is expected with those records unknown, less how often with them known.
 */
final class Fitting {
  private static final int EPOCHS = 3;
  private static final double RATE = 0.15;

  // How strongly, over one epoch, a weight is drawn back to its prior.
  private static final double PULL = 20;

  private final Weights priors = Weights.parse(Weights.resource("priors.txt"));
  private final double[] costs = new double[FeatureTable.FEATURES];
  private final double[] squares = new double[costs.length];
  private final double[] gradient = new double[costs.length];
  private final Random random = new Random(1);

  /** The text of the file of weights. */
  static String fit(List<Masked> corpus) {
    return new Fitting().run(new ArrayList<>(corpus));
  }

  private String run(List<Masked> corpus) {
    double[] mean = new double[costs.length];
    Arrays.setAll(costs, priors::cost);
    for (int epoch = 1; epoch <= EPOCHS; epoch++) {
      Collections.shuffle(corpus, random);
      for (Masked masked : corpus) {
        Weights weights = new Weights(costs);
        for (Mask mask : Mask.values()) {
          addGradient(masked, masked.left(mask, random), weights);
        }
        update(PULL / corpus.size());
        for (int feature = 0; feature < costs.length && epoch == EPOCHS; feature++) {
          mean[feature] += costs[feature] / corpus.size();
        }
      }
    }
    return text(mean);
  }

  /** By AdaGrad. */
  private void update(double pull) {
    for (int feature = 0; feature < costs.length; feature++) {
      if (Double.isFinite(costs[feature]) && !isFixed(feature)) {
        double step = gradient[feature] - pull * (costs[feature] - priors.cost(feature));
        squares[feature] += step * step;
        costs[feature] += RATE * step / Math.sqrt(1 + squares[feature]);
      }
      gradient[feature] = 0;
    }
  }

  /**
   * Hiding a record says nothing about how far to trust one, nor about the inside of an expression,
   * which has none.
   */
  private static boolean isFixed(int feature) {
    int inner = FeatureTable.pairRow(Link.Value.ONLY, Role.COMPUTE, Role.COMPUTE);
    return isIn(feature, FeatureTable.RECORD, 0, FeatureTable.RECORD.rows.size())
        || isIn(feature, FeatureTable.INNER, 0, FeatureTable.INNER.rows.size())
        || isIn(feature, FeatureTable.VALUE, inner, inner + 1);
  }

  private static boolean isIn(int feature, FeatureTable table, int firstRow, int endRow) {
    return feature >= table.at(firstRow, 0) && feature < table.at(endRow, 0);
  }

  private void addGradient(Masked masked, DebugRecords left, Weights weights) {
    Alignment alignment = masked.align(left, weights);
    Map<Integer, Truth> hidden = masked.hiddenFrom(left);
    for (int step : hidden.keySet()) {
      if (masked.samples()[step] > 0
          && alignment.anchors.of(step) == null
          && alignment.shortlists().of(step) == null) {
        Region region = alignment.regionOf(step);
        expect(alignment, region, 1);
        region.nodes.forEach(node -> reveal(node.choices(), hidden.get(node.step())));
        expect(alignment, region, -1);
      }
    }
  }

  /** A site that was not thought of is the last choice. */
  private static void reveal(Candidates choices, Truth truth) {
    int right = 0;
    while (truth != null
        && choices.sites[right] != null
        && !choices.sites[right].isAt(truth.frames())) {
      right++;
    }
    for (int i = 0; truth != null && i < choices.odds.length; i++) {
      choices.odds[i] = i == right ? 1 : 0;
    }
  }

  private void expect(Alignment alignment, Region region, double sign) {
    region.solve();
    Costs rated = alignment.costs;
    for (Node node : region.nodes) {
      for (int i = 0; i < node.choices().sites.length; i++) {
        BytecodeSite site = node.choices().sites[i];
        double share = sign * node.choices().chances[i];
        if (Math.abs(share) < 1e-4) {
          continue;
        }
        rated.odds(alignment.steps.get(node.step()), site);
        add(rated, share);
        for (Link link : alignment.links().of(node.step())) {
          BytecodeSite anchor = alignment.anchors.of(link.other(node.step()));
          boolean first = link.to == node.step();
          if (anchor != null) {
            rated.odds(
                link,
                first ? anchor : site,
                first ? site : anchor,
                first ? Costs.Effort.FROM_FIRST : Costs.Effort.FROM_SECOND);
            add(rated, share);
          }
        }
      }
    }
    region.edges.forEach(edge -> expect(rated, edge, sign));
  }

  private void expect(Costs rated, Edge edge, double sign) {
    Candidates from = edge.from.choices();
    Candidates to = edge.to.choices();
    double[] pairs = edge.odds.clone();
    for (int at = 0; at < pairs.length; at++) {
      int i = at / to.sites.length;
      int j = at % to.sites.length;
      pairs[at] *= from.chances[i] / edge.toFrom[i] * to.chances[j] / edge.toTo[j];
    }
    Candidates.normalize(pairs);
    for (int at = 0; at < pairs.length; at++) {
      if (pairs[at] >= 1e-4) {
        rated.odds(
            edge.link,
            from.sites[at / to.sites.length],
            to.sites[at % to.sites.length],
            edge.effort());
        add(rated, sign * pairs[at]);
      }
    }
  }

  private void add(Costs rated, double share) {
    rated.forEachFeature(feature -> gradient[feature] += share);
  }

  private static String text(double[] costs) {
    StringBuilder text =
        new StringBuilder("# Fitted to masked records, as docs/benchmarks.md says. Do not edit.\n");
    for (FeatureTable table : FeatureTable.ALL) {
      for (int row = 0; row < table.rows.size(); row++) {
        StringBuilder cells = new StringBuilder();
        for (int column = 0; column < table.columns.size(); column++) {
          double cost = costs[table.at(row, column)];
          if (table == FeatureTable.MAKES ? Double.isFinite(cost) : Math.abs(cost) >= 0.05) {
            cells.append(String.format(Locale.ROOT, " %s=%.1f", table.columns.get(column), cost));
          }
        }
        text.append(cells.isEmpty() ? "" : table.name + " " + table.rows.get(row) + cells + "\n");
      }
    }
    return text.toString();
  }
}
