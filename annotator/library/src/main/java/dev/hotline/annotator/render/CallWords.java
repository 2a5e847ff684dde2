package dev.hotline.annotator.render;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Deoptimized;
import dev.hotline.annotator.inlining.Disagreement;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the inlining views word what the JIT did. */
public final class CallWords {
  private static final int RECEIVERS = 4;

  private CallWords() {}

  /** A method without its package. */
  static String name(Method method) {
    return method.qualifiedName().substring(method.className().lastIndexOf('.') + 1);
  }

  /** What became of a site's hottest call, and why. */
  public static String of(CallSite site) {
    Call call = site.decision().call();
    String why = why(call);
    return what(site.decision(), call) + (why.isEmpty() ? "" : ", " + why);
  }

  /** {@code Edge.x: direct call, C2 in Scan.next} */
  public static String what(Decision decision, Call call) {
    Decision.Compiled code = decision.compilation();
    boolean osr = code.osr() && code.tier() == Tier.C2;
    return name(call.callee())
        + ": "
        + call.outcome()
        + ", "
        + code.tier()
        + (osr ? " OSR" : "")
        + (decision.path().size() > 1 ? " in " + name(code.root()) : "");
  }

  /** The reason and the receivers, as far as each is known. */
  public static String why(Call call) {
    List<String> parts = new ArrayList<>();
    if (call.reason().text().equals(call.outcome().toString())) {
      parts.add(call.reason().explanation());
    } else if (!call.reason().text().isEmpty()) {
      parts.add(call.reason().toString());
    }
    if (!call.receivers().isEmpty()) {
      parts.add(
          "sampled in "
              + Words.firstOf(call.receivers().stream().map(CallWords::name).toList(), RECEIVERS));
    }
    return String.join("; ", parts);
  }

  /** {@code Edge.x: inlined in 2 of 3 runs, C2} */
  public static String headline(Disagreement differs) {
    return Words.format(
        "%s: inlined in %d of %d runs, %s",
        name(differs.callee()), differs.inlinedRuns(), differs.calls().size(), differs.tier());
  }

  /** A line for each run, with its time and its reason. */
  public static List<String> runs(Disagreement differs, Inlining inlining) {
    List<String> lines = new ArrayList<>();
    for (int index = 0; index < inlining.runs().size(); index++) {
      Repeat run = inlining.runs().get(index);
      Optional<Call> call = differs.calls().get(index);
      String why = call.map(CallWords::why).orElse("");
      lines.add(
          Words.format(
              "run %d (%.2f s%s, %s at the call): %s%s",
              run.number(),
              run.elapsedNanos() / 1e9,
              run.cutShort().isEmpty() ? "" : ", cut short",
              amount(differs.site().runs().get(index).weight(), inlining.overview()),
              call.map(it -> it.outcome().toString())
                  .orElse("not in " + differs.tier() + " code that was sampled"),
              why.isEmpty() ? "" : ", " + why));
    }
    return lines;
  }

  private static String amount(long weight, Overview overview) {
    return overview.amount(weight) + (overview.unit() == Unit.SAMPLES ? " samples" : "");
  }

  /** A line for each reason. */
  public static List<String> causes(Deoptimized line) {
    return line.causes().stream()
        .map(it -> Words.counted(it.count(), "time") + ", " + it.reason())
        .toList();
  }

  /** {@code interpreter 3, C1 12, C2 265}, or an empty string where no tier is known. */
  public static String tiers(Map<Tier, Long> split, Overview overview) {
    return split.keySet().stream().allMatch(tier -> tier == Tier.UNKNOWN)
        ? ""
        : split.entrySet().stream()
            .map(tier -> tier.getKey() + " " + overview.amount(tier.getValue()))
            .collect(joining(", "));
  }
}
