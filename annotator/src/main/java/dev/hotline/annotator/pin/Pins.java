package dev.hotline.annotator.pin;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Outcome;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.tally.CallSite;
import dev.hotline.annotator.tally.Inlining;
import dev.hotline.annotator.tally.Site;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The directives that repeat the hot decisions of one run. A directive names a compiled method and
 * a callee and never a call site, so some decisions have none.
 */
public final class Pins {
  // The JVM takes 50 directives, of which one is its own.
  private static final int MOST_ROOTS = 49;

  private static final double HOT_SHARE = 0.005;

  // These come out the same with any directive, or without.
  private static final Pattern BEYOND_ORDERS =
      Pattern.compile(".*(by annotation|too deep|native method|MaxForceInlineLevel).*");

  private final List<Rule> rules = new ArrayList<>();
  private final Set<Unpinned> unpinned = new LinkedHashSet<>();
  private final Tier tier;

  /** A call site whose decision is not repeated, and why in words. */
  public record Unpinned(Site site, Method callee, String why) {}

  /** One callee of a call site, in the longest-run compilation of one root. */
  private record Made(Site site, Decision decision, Call call, boolean hot) {
    Method root() {
      return decision.compilation().root();
    }

    boolean inlined() {
      return call.outcome().isInlined();
    }
  }

  private Pins(Tier tier) {
    this.tier = tier;
  }

  /** Takes the weight of all the run's samples. */
  public static Pins of(Inlining inlining, Repeat run, long weight) {
    List<Made> optimized = decisionsOf(inlining, run, weight, Set.of(Tier.C2, Tier.COMPILED));
    // C1's code is on its way to C2, unless the JVM stops there.
    boolean c2 = optimized.stream().anyMatch(Made::hot);
    Pins pins = new Pins(c2 ? Tier.C2 : Tier.C1);
    List<Made> all = c2 ? optimized : decisionsOf(inlining, run, weight, Set.of(Tier.C1));
    all.stream()
        .collect(groupingBy(Made::root, LinkedHashMap::new, toList()))
        .forEach(pins::pinRoot);
    return pins;
  }

  /** Those of the hottest compilation first. */
  private static List<Made> decisionsOf(
      Inlining inlining, Repeat run, long weight, Set<Tier> tiers) {
    double hot = HOT_SHARE * (double) weight;
    List<Made> all = new ArrayList<>();
    for (CallSite site : inlining.sites()) {
      Set<List<Frame>> paths = new HashSet<>();
      for (Decision decision : site.decisions()) {
        if (run.recordings().contains(decision.compilation().recording())
            && tiers.contains(decision.tier())
            && paths.add(decision.path())) {
          for (Call call : decision.calls()) {
            // What is inlined may have no samples of its own, and yet would have many as a call.
            long time =
                Math.max(call.weight(), call.outcome().isInlined() ? decision.callerWeight() : 0);
            all.add(new Made(site.site(), decision, call, (double) time >= hot));
          }
        }
      }
    }
    all.sort(comparingLong(made -> -made.decision().compilation().weight()));
    return all;
  }

  private void pinRoot(Method root, List<Made> all) {
    Optional<MethodPattern> pattern = MethodPattern.of(root);
    boolean full = rules.stream().map(Rule::roots).distinct().count() == MOST_ROOTS;
    Map<Method, List<Made>> byCallee = new LinkedHashMap<>();
    for (Made made : all.stream().filter(Pins::isOpenToOrders).toList()) {
      if (made.call().outcome() == Outcome.VIRTUAL) {
        leave(made, "a virtual call follows from its receivers' classes, which no directive sets");
      } else if (full) {
        leave(made, "the JVM takes directives for only " + MOST_ROOTS + " compiled methods");
      } else if (pattern.isEmpty() || MethodPattern.of(made.call().callee()).isEmpty()) {
        leave(made, "a directive cannot spell its name, or that of " + root.qualifiedName());
      } else {
        byCallee.computeIfAbsent(made.call().callee(), callee -> new ArrayList<>()).add(made);
      }
    }
    byCallee.forEach((callee, calls) -> pinCallee(pattern.orElseThrow(), callee, calls));
  }

  private static boolean isOpenToOrders(Made made) {
    return made.call().outcome() != Outcome.INTRINSIC
        && !BEYOND_ORDERS.matcher(made.call().reason().text()).matches()
        && !made.call().callee().className().startsWith("java.lang.invoke.")
        && !made.root().className().startsWith("java.lang.invoke.");
  }

  private void pinCallee(MethodPattern root, Method callee, List<Made> calls) {
    List<Boolean> hotOutcomes =
        calls.stream().filter(Made::hot).map(Made::inlined).distinct().toList();
    String within = calls.get(0).root().qualifiedName();
    if (hotOutcomes.size() > 1) {
      for (Made made : calls) {
        leave(made, within + " inlined it at one hot site and called it at another");
      }
    } else if (hotOutcomes.size() == 1) {
      Order order = new Order(hotOutcomes.get(0), MethodPattern.of(callee).orElseThrow());
      rules.add(new Rule(order, List.of(root), Optional.of(tier)));
      String why =
          "it will be %s, like a hotter call of it in %s"
              .formatted(order.inline() ? "inlined" : "called", within);
      calls.stream()
          .filter(made -> made.inlined() != order.inline())
          .forEach(made -> unpinned.add(new Unpinned(made.site(), callee, why)));
    }
  }

  private void leave(Made made, String why) {
    if (made.hot()) {
      unpinned.add(new Unpinned(made.site(), made.call().callee(), why));
    }
  }

  public Directives directives() throws IOException {
    return Directives.of(rules);
  }

  public List<Unpinned> unpinned() {
    return List.copyOf(unpinned);
  }

  /** The compiler that the directives are for. */
  public Tier tier() {
    return tier;
  }
}
