package dev.hotline.annotator.pin;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Outcome;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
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
    pins.pinInlinedCallers(all);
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

  /**
   * Which method of a hot chain is compiled as the root is a race too. So each that was inlined
   * gets the pins of its part of the chain, for a run in which it is compiled by itself.
   */
  private void pinInlinedCallers(List<Made> all) {
    Set<Rule> pinned = Set.copyOf(rules);
    Map<List<MethodPattern>, Map<MethodPattern, Order>> more = new LinkedHashMap<>();
    for (Made made : all.stream().filter(Made::hot).toList()) {
      Optional<Order> order =
          MethodPattern.of(made.call().callee())
              .map(callee -> new Order(made.inlined(), callee))
              .filter(it -> pinned.contains(new Rule(it, rootsOf(made.root()), Optional.of(tier))));
      for (Frame caller : order.isEmpty() ? List.<Frame>of() : made.decision().path()) {
        more.computeIfAbsent(rootsOf(caller.method()), roots -> new LinkedHashMap<>())
            .putIfAbsent(order.get().callee(), order.get());
      }
    }
    more.remove(List.<MethodPattern>of());
    pinned.forEach(rule -> more.remove(rule.roots()));
    more.entrySet().stream()
        .limit(MOST_ROOTS - pinned.stream().map(Rule::roots).distinct().count())
        .forEach(
            root ->
                root.getValue()
                    .values()
                    .forEach(it -> rules.add(new Rule(it, root.getKey(), Optional.of(tier)))));
  }

  private static List<MethodPattern> rootsOf(Method method) {
    return MethodPattern.of(method).filter(it -> !isGlue(method)).stream().toList();
  }

  /** The JVM makes these classes as it goes, and inlines them whatever it is told. */
  private static boolean isGlue(Method method) {
    return method.className().startsWith("java.lang.invoke.");
  }

  private void pinRoot(Method root, List<Made> all) {
    Optional<MethodPattern> pattern = MethodPattern.of(root);
    boolean full = rules.stream().map(Rule::roots).distinct().count() == MOST_ROOTS;
    Map<MethodPattern, List<Made>> byCallee = new LinkedHashMap<>();
    for (Made made : all.stream().filter(Pins::isOpenToOrders).toList()) {
      Optional<MethodPattern> callee = MethodPattern.of(made.call().callee());
      if (made.call().outcome() == Outcome.VIRTUAL) {
        leave(made, "a virtual call follows from its receivers' classes, which no directive sets");
      } else if (full) {
        leave(made, "the JVM takes directives for only " + MOST_ROOTS + " compiled methods");
      } else if (pattern.isEmpty() || callee.isEmpty()) {
        leave(made, "a directive cannot spell its name, or that of " + root.qualifiedName());
      } else {
        byCallee.computeIfAbsent(callee.get(), it -> new ArrayList<>()).add(made);
      }
    }
    byCallee.forEach((callee, calls) -> pinCallee(pattern.orElseThrow(), callee, calls));
  }

  private static boolean isOpenToOrders(Made made) {
    return made.call().outcome() != Outcome.INTRINSIC
        && !BEYOND_ORDERS.matcher(made.call().reason().text()).matches()
        && !isGlue(made.call().callee())
        && !isGlue(made.root());
  }

  private void pinCallee(MethodPattern root, MethodPattern callee, List<Made> calls) {
    List<Boolean> hotOutcomes =
        calls.stream().filter(Made::hot).map(Made::inlined).distinct().toList();
    String within = calls.get(0).root().qualifiedName();
    if (hotOutcomes.size() > 1) {
      for (Made made : calls) {
        leave(made, within + " inlined it at one hot site and called it at another");
      }
    } else if (hotOutcomes.size() == 1) {
      Order order = new Order(hotOutcomes.get(0), callee);
      rules.add(new Rule(order, List.of(root), Optional.of(tier)));
      String why =
          "it will be %s, like a hotter call of it in %s"
              .formatted(order.inline() ? "inlined" : "called", within);
      calls.stream()
          .filter(made -> made.inlined() != order.inline())
          .forEach(made -> unpinned.add(new Unpinned(made.site(), made.call().callee(), why)));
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
