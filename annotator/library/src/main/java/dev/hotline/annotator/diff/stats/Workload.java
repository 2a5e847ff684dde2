package dev.hotline.annotator.diff.stats;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** How much work each run of both sides did, in any one unit. */
public record Workload(List<Double> before, List<Double> after) {
  /** For sides whose runs are all alike, where each later one did so many times the work. */
  public static Workload of(int runsBefore, int runsAfter, double ratio) {
    return new Workload(
        Collections.nCopies(runsBefore, 1.0), Collections.nCopies(runsAfter, ratio));
  }

  public double meanBefore() {
    return before.stream().mapToDouble(it -> it).average().orElseThrow();
  }

  public double meanAfter() {
    return after.stream().mapToDouble(it -> it).average().orElseThrow();
  }

  public double ratio() {
    return meanAfter() / meanBefore();
  }

  /** In proportion within each side, with 1 for a mean earlier run and this for a later one. */
  public Workload at(double ratio) {
    return new Workload(
        before.stream().map(it -> it / meanBefore()).toList(),
        after.stream().map(it -> it * ratio / meanAfter()).toList());
  }

  /** The verdicts on the rows of one comparison, as costs for a unit of work. */
  public List<Verdict> judge(List<CostPair> rows, Drift drift) {
    List<Verdict> fair =
        Significance.of(rows.stream().map(it -> it.fairlyPer(this)).toList(), drift);
    return IntStream.range(0, rows.size())
        .mapToObj(i -> measured(rows.get(i), fair.get(i)))
        .toList();
  }

  /** The same for something that is compared by itself. */
  public Verdict judge(CostPair whole, Drift drift) {
    return measured(whole, Significance.of(whole.fairlyPer(this), drift));
  }

  /** The benefit of the doubt bears on what is significant, and not on the figures. */
  private Verdict measured(CostPair pair, Verdict fair) {
    double later = pair.after().with(run -> pair.after().in(run) / after.get(run)).mean();
    return new Verdict(fair.before(), later, fair.change(), fair.margin(), fair.p());
  }
}
