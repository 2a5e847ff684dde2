package dev.hotline.annotator.diff;

import static java.util.Comparator.comparingDouble;

import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.diff.stats.CostPair;
import dev.hotline.annotator.locate.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What the costs of two sides say about how much work each did. Code that did not change costs in
 * proportion to the work, so the best ratio is the one that leaves the fewest changes to explain.
 * One change explains all that lies under it in the tree of own methods, loops and lines, and it
 * needs less explaining the nearer it is to an edit.
 */
final class Witnesses {
  /** The ratios that are tried, as logarithms, are so far apart. */
  static final double STEP = 0.02;

  /** So many of them lie on each side of the one that is expected. */
  static final int STEPS = 250;

  /** A ratio that leaves less than this more to explain than the best one is as good. */
  static final double DOUBT = 0.4;

  private static final double IN_EDITED_LOOP = 0.25;
  private static final double IN_EDITED_METHOD = 0.5;
  private static final double UNEDITED = 1;

  // How much an unchanged line's cost differs between two builds, as a logarithm.
  private static final double SCATTER = 0.06;
  private static final double SCATTERS_TO_DISAGREE = 3;

  // Code with this share of a side is a whole witness, and with the least it is not split up.
  private static final double TELLING_SHARE = 0.05;
  private static final double LEAST_SHARE = 0.01;
  private static final int DEEPEST = 150;

  private final RunCosts before;
  private final RunCosts after;
  private final Edits edits;
  private final NoiseModel noise;
  private final double expected;
  private final Branch root;
  private final Branch fork;

  /** A library, or a method, a loop or a line in one place among the calls. */
  private final class Branch {
    private final double price;
    private final Map<Object, Branch> children = new LinkedHashMap<>();
    private final ByRun earlier = before.nothing();
    private final ByRun later = after.nothing();

    /** Takes how much there is to explain if all of it changed. */
    Branch(double price) {
      this.price = price;
    }

    Branch child(Object key, double itsPrice) {
      return children.computeIfAbsent(key, it -> new Branch(itsPrice));
    }

    /** On the side where it is more. */
    double share() {
      return Math.max(
          earlier.total() / Math.max(1, root.earlier.total()),
          later.total() / Math.max(1, root.later.total()));
    }

    boolean isOnBothSides() {
      return earlier.total() > 0 && later.total() > 0;
    }

    double say() {
      return Math.min(1, share() / TELLING_SHARE);
    }

    boolean isLeaf() {
      return children.isEmpty() || share() < LEAST_SHARE;
    }

    CostPair pair() {
      return noise.pair(earlier, later);
    }

    /** For each ratio, how much is left to explain within it if it did not change as a whole. */
    double[] within() {
      double[] left = new double[2 * STEPS + 1];
      if (!isLeaf()) {
        for (Branch child : children.values()) {
          double[] more = child.within();
          double changed = child.price + Arrays.stream(more).min().orElseThrow();
          Arrays.setAll(left, step -> left[step] + Math.min(more[step], changed));
        }
      } else if (isOnBothSides()) {
        double own = Math.log(later.mean() / earlier.mean() / expected);
        double reach = SCATTERS_TO_DISAGREE * Math.sqrt(SCATTER * SCATTER + pair().ratioVariance());
        double say = say();
        Arrays.setAll(left, step -> say * Math.min(1, Math.pow((offset(step) - own) / reach, 2)));
      }
      return left;
    }

    void addAgreeing(int step, List<CostPair> found) {
      if (!isLeaf()) {
        for (Branch child : children.values()) {
          double[] more = child.within();
          if (more[step] < child.price + Arrays.stream(more).min().orElseThrow()) {
            child.addAgreeing(step, found);
          }
        }
      } else if (isOnBothSides() && within()[step] < say()) {
        found.add(pair());
      }
    }
  }

  /**
   * How many times the work of an earlier run a later one did.
   *
   * @param error its relative standard deviation
   */
  record Estimate(double ratio, double error) {}

  /** Takes the ratio that is expected, around which others are tried. */
  Witnesses(RunCosts before, RunCosts after, Edits edits, NoiseModel noise, double expected) {
    this.before = before;
    this.after = after;
    this.edits = edits;
    this.noise = noise;
    this.expected = expected;
    this.root = new Branch(UNEDITED);
    plant(before, edits::siteOf, branch -> branch.earlier);
    plant(
        after,
        site -> Optional.of(new Site(site.file(), edits.startOf(site), site.method())),
        branch -> branch.later);
    this.fork = forkBelow(root);
  }

  private void plant(
      RunCosts side, Function<Site, Optional<Site>> now, Function<Branch, ByRun> costOf) {
    side.steadyLibraries.forEach(
        (name, cost) ->
            List.of(root, root.child(name, UNEDITED)).forEach(it -> costOf.apply(it).add(cost)));
    side.steadyStacks.forEach(
        (stack, cost) ->
            pathOf(side.ownLinesOn(stack), now).forEach(it -> costOf.apply(it).add(cost)));
  }

  /** From the root to a leaf. A recursive call goes back to where its method came first. */
  private List<Branch> pathOf(List<Site> lines, Function<Site, Optional<Site>> now) {
    List<Branch> path = new ArrayList<>(List.of(root));
    List<Object> keys = new ArrayList<>(List.of(root));
    for (Site line : lines) {
      Optional<Site> site = now.apply(line);
      if (site.isEmpty() || path.size() > DEEPEST) {
        path.add(path.get(path.size() - 1).child(line, site.isEmpty() ? 0 : UNEDITED));
        return path;
      }
      int again = keys.indexOf(site.get().method());
      if (again > 0) {
        keys.subList(again, keys.size()).clear();
        path.subList(again, path.size()).clear();
      }
      pricesAt(site.get())
          .forEach(
              (key, price) -> {
                keys.add(key);
                path.add(path.get(path.size() - 1).child(key, price));
              });
    }
    path.add(path.get(path.size() - 1).child("self", UNEDITED));
    return path;
  }

  /** Those of a line's method, of its loops and of itself. */
  private Map<Object, Double> pricesAt(Site site) {
    Map<Object, Double> prices = new LinkedHashMap<>();
    prices.put(site.method(), edits.touched(site) ? IN_EDITED_METHOD : UNEDITED);
    for (Set<Integer> loop : edits.loopsAround(site)) {
      boolean edited =
          loop.stream().anyMatch(it -> edits.rewrote(new Site(site.file(), it, site.method())));
      prices.put(loop, edited ? IN_EDITED_LOOP : UNEDITED);
    }
    prices.put(site.line(), edits.rewrote(site) ? 0 : UNEDITED);
    return prices;
  }

  /** A change of all the cost looks just like a change of the work, so the trunk says nothing. */
  private static Branch forkBelow(Branch top) {
    Branch at = top;
    while (!at.isLeaf()) {
      List<Branch> children = List.copyOf(at.children.values());
      Branch largest = children.stream().max(comparingDouble(Branch::share)).orElseThrow();
      if (children.stream().mapToDouble(Branch::say).sum() - largest.say() >= DOUBT) {
        break;
      }
      at = largest;
    }
    return at;
  }

  /** The logarithm of a ratio that is tried, over the one that is expected. */
  static double offset(int step) {
    return (step - STEPS) * STEP;
  }

  /** For each ratio that is tried, how many changes it leaves to explain. */
  double[] unexplained() {
    return fork.isLeaf() ? new double[2 * STEPS + 1] : fork.within();
  }

  /** Whether all the cost lies under one method, loop or line, whose change would explain any. */
  boolean hasTrunk() {
    return !fork.equals(root);
  }

  /** The ratio of the code that agrees with one of those that were tried, if any does. */
  Optional<Estimate> near(int step) {
    List<CostPair> agreeing = new ArrayList<>();
    if (!fork.isLeaf()) {
      fork.addAgreeing(step, agreeing);
    }
    if (agreeing.isEmpty()) {
      return Optional.empty();
    }
    Branch all = new Branch(0);
    for (CostPair pair : agreeing) {
      all.earlier.add(pair.before());
      all.later.add(pair.after());
    }
    double ratio = all.later.mean() / all.earlier.mean();
    double scatter = 0;
    for (CostPair pair : agreeing) {
      double weight = pair.before().mean() / all.earlier.mean();
      scatter +=
          2 * Math.pow(weight * Math.log(pair.after().mean() / pair.before().mean() / ratio), 2);
    }
    return Optional.of(new Estimate(ratio, Math.sqrt(all.pair().ratioVariance() + scatter)));
  }
}
