package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Step;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.InlineTree;
import dev.hotline.annotator.attribution.tree.OperandSources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the few sites that are worth weighing for a step. It looks near the sites of the linked
 * steps that are anchors, or that have had their turn. Each site there gets a glance, by what is
 * known already, and only the best are explored.
 */
final class Shortlists {
  private static final int MAX_SITES = 20;

  // Their offsets and neighbours tell loads and branches apart. Arithmetic has many that are alike.
  private static final int FEW_SITES = 6;
  private static final int SEEDS = 2;

  // A site that is this much less likely than the best, on half of the evidence, does not recover.
  private static final double BEAM = 1e-4;
  private static final double NEGLIGIBLE = 0.01;

  private final Steps steps;
  private final InlineTree tree;
  private final RecordSites records;
  private final Anchors anchors;
  private final Links links;
  private final Costs costs;
  private final @Nullable Candidates[] choices;

  // For one step: its neighbours' sites, and the best sites so far with their odds at a glance.
  private final List<Neighbour> neighbours = new ArrayList<>();
  private final List<BytecodeSite> searched = new ArrayList<>();
  private final BytecodeSite[] best = new BytecodeSite[MAX_SITES];
  private final double[] glances = new double[MAX_SITES];
  private int count;
  private int room;

  // By a site's id, the last step that has looked at it, plus 1.
  private int[] seenBy = new int[0];

  /** A linked step, and whether it is the link's first. */
  private record Neighbour(Link link, boolean isFirst, Candidates choices) {}

  Shortlists(
      Steps steps,
      InlineTree tree,
      RecordSites records,
      Anchors anchors,
      Links links,
      Costs costs) {
    this.steps = steps;
    this.tree = tree;
    this.records = records;
    this.anchors = anchors;
    this.links = links;
    this.costs = costs;
    this.choices = new Candidates[steps.size()];
  }

  /** Null until the step has had its turn. */
  @Nullable Candidates of(int step) {
    return choices[step];
  }

  Candidates make(int id) {
    Step step = steps.get(id);
    neighbours.clear();
    searched.clear();
    count = 0;
    boolean told = step.op().isBranch() || step.op() == Op.LOAD || step.op() == Op.STORE;
    room = told ? FEW_SITES : MAX_SITES;
    for (Link link : links.of(id)) {
      BytecodeSite anchor = anchors.of(link.other(id));
      Candidates others = choices[link.other(id)];
      if (anchor != null) {
        neighbours.add(new Neighbour(link, link.to == id, Candidates.only(anchor)));
      } else if (others != null) {
        neighbours.add(new Neighbour(link, link.to == id, others));
      }
    }
    gather(step);
    Candidates made = weigh(step);
    choices[id] = made;
    return made;
  }

  private void gather(Step step) {
    if (step.op() == Op.RETURN) {
      tree.exits().forEach(exit -> glanceAt(step, exit));
      return;
    }
    if (Constants.isRare(step.constant())) {
      tree.using(step.constant()).forEach(site -> glanceAt(step, site));
    }
    if (records.density() != RecordDensity.COARSE) {
      search(step, records.next(step.index()), true);
    }
    for (Neighbour neighbour : neighbours) {
      for (int i = 0; i < Math.min(SEEDS, neighbour.choices.sites.length); i++) {
        search(
            step,
            neighbour.choices.sites[i],
            !neighbour.isFirst && neighbour.link.value != Link.NONE);
      }
    }
  }

  private void search(Step step, @Nullable BytecodeSite seed, boolean uses) {
    if (seed == null) {
      return;
    }
    if (uses) {
      OperandSources sources = seed.sources();
      for (int i = 0; i < sources.size(); i++) {
        glanceAt(step, sources.get(i));
      }
    }
    if (!searched.contains(seed)) {
      searched.add(seed);
      glanceAt(step, seed);
      for (BytecodeSite site : seed.ahead().sites()) {
        glanceAt(step, site);
      }
      for (BytecodeSite site : seed.behind().sites()) {
        glanceAt(step, site);
      }
    }
  }

  private void glanceAt(Step step, BytecodeSite site) {
    if (site.id() >= seenBy.length) {
      seenBy = Arrays.copyOf(seenBy, 2 * site.id() + 1);
    }
    boolean seen = seenBy[site.id()] == step.id() + 1;
    seenBy[site.id()] = step.id() + 1;
    if (seen || !costs.allows(step, site)) {
      return;
    }
    double odds = costs.odds(step, site);
    for (int i = 0; i < neighbours.size(); i++) {
      odds *= oddsWith(neighbours.get(i), site, SEEDS, true);
    }
    int at = count < room ? count++ : room;
    for (; at > 0 && glances[at - 1] < odds; at--) {
      keep(at, best[at - 1], glances[at - 1]);
    }
    keep(at, site, odds);
  }

  private void keep(int at, BytecodeSite site, double odds) {
    if (at < room) {
      best[at] = site;
      glances[at] = odds;
    }
  }

  /** Rates those that passed the glance in full, and keeps those that are near the best. */
  private Candidates weigh(Step step) {
    record Entry(@Nullable BytecodeSite site, double odds, double chance) {}
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i <= count; i++) {
      BytecodeSite site = i < count ? best[i] : null;
      double odds = costs.odds(step, site);
      double more = 1;
      for (Neighbour neighbour : neighbours) {
        double with = oddsWith(neighbour, site, MAX_SITES + 1, false);
        boolean anchored = anchors.of(neighbour.link.other(step.id())) != null;
        odds *= anchored ? with : 1;
        more *= anchored ? 1 : with;
      }
      entries.add(new Entry(site, odds, odds * more));
    }
    entries.subList(0, count).sort((one, other) -> Double.compare(other.chance, one.chance));
    double least = BEAM * entries.get(0).chance;
    entries.removeIf(entry -> entry.site != null && entry.chance < least);
    BytecodeSite[] sites = new BytecodeSite[entries.size()];
    double[] odds = new double[sites.length];
    double[] chances = new double[sites.length];
    for (int i = 0; i < sites.length; i++) {
      sites[i] = entries.get(i).site;
      odds[i] = entries.get(i).odds;
      chances[i] = entries.get(i).chance;
    }
    return new Candidates(sites, odds, chances);
  }

  private double oddsWith(
      Neighbour neighbour, @Nullable BytecodeSite site, int limit, boolean quickly) {
    double sum = 0;
    for (int i = 0; i < Math.min(limit, neighbour.choices.sites.length); i++) {
      BytecodeSite other = neighbour.choices.sites[i];
      Link link = neighbour.link;
      if (i == 0 || neighbour.choices.chances[i] > NEGLIGIBLE) {
        double odds =
            neighbour.isFirst
                ? costs.odds(
                    link, other, site, quickly ? Costs.Effort.GLANCE : Costs.Effort.FROM_FIRST)
                : costs.odds(link, site, other, Costs.Effort.FROM_SECOND);
        sum += neighbour.choices.chances[i] * odds;
      }
    }
    return sum;
  }
}
