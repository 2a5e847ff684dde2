package dev.hotline.annotator.diff;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.diff.match.Instructions;
import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.BytecodeCall;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.locate.Site;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the call sites that both sides have, and that the JIT decided differently. */
final class InliningChanges {
  private static final double LEAST_PERCENT = 0.2;

  private static final double HOT_PERCENT = 1;

  // The JIT decides some calls by chance, so the sides have to differ in more of their runs.
  private static final double CLEAR_SHARE = 0.5;

  private final Edits edits;
  private final Predicate<Site> leads;

  /** An edit shifts bytecode indexes, so a call goes by its line and the name that it calls. */
  private record Key(String path, Method caller, int line, String callee) {}

  private record Both(CallSite before, CallSite after) {}

  /** Takes which sites are in the code that leads the comparison. */
  InliningChanges(Edits edits, Predicate<Site> leads) {
    this.leads = leads;
    this.edits = edits;
  }

  List<InliningChange> between(Inlining before, Inlining after) {
    Map<Key, List<CallSite>> earlier = new LinkedHashMap<>();
    for (CallSite call : before.sites()) {
      Site site = call.site();
      Optional<Method> caller = edits.methodOf(site.file().path(), site.method());
      Optional<Integer> line = edits.lineOf(site);
      if (caller.isPresent() && line.isPresent()) {
        add(call, caller.get(), line.get(), earlier);
      }
    }
    Map<Key, List<CallSite>> later = new LinkedHashMap<>();
    after.sites().forEach(it -> add(it, it.site().method(), edits.startOf(it.site()), later));
    return later.entrySet().stream()
        .flatMap(it -> pair(earlier.getOrDefault(it.getKey(), List.of()), it.getValue()).stream())
        .filter(both -> matters(both.before(), before) || matters(both.after(), after))
        .sorted(comparingLong(both -> -both.after().weight()))
        .flatMap(
            both ->
                changesAt(
                    both, isHot(both.before(), before, leads) || isHot(both.after(), after, leads))
                    .stream())
        .toList();
  }

  /** A call that runs once is not worth a word, however hot the code that it is inlined into. */
  private static boolean matters(CallSite site, Inlining side) {
    return side.overview().percent(site.weight()) >= LEAST_PERCENT;
  }

  /** Inlining speeds up the code that is called, and not all that this code calls in its turn. */
  static boolean isHot(CallSite site, Inlining side, Predicate<Site> leads) {
    return leads.test(site.site()) && side.overview().percent(site.calledSelf()) >= HOT_PERCENT;
  }

  private static void add(CallSite call, Method caller, int line, Map<Key, List<CallSite>> sites) {
    String callee = Instructions.unnumbered(call.callee().name());
    sites
        .computeIfAbsent(
            new Key(call.site().file().path(), caller, line, callee), key -> new ArrayList<>())
        .add(call);
  }

  /** A line may call one name several times. The sites come hottest first. */
  private static List<Both> pair(List<CallSite> earlier, List<CallSite> later) {
    if (earlier.size() != later.size()) {
      return earlier.stream()
          .flatMap(
              one ->
                  later.stream()
                      .filter(other -> other.place().equals(one.place()))
                      .map(other -> new Both(one, other)))
          .toList();
    }
    List<CallSite> first = inCodeOrder(earlier);
    List<CallSite> second = inCodeOrder(later);
    List<Both> pairs = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      pairs.add(new Both(first.get(i), second.get(i)));
    }
    return pairs;
  }

  private static List<CallSite> inCodeOrder(List<CallSite> sites) {
    return sites.stream()
        .sorted(
            comparing(
                CallSite::place,
                comparingInt(BytecodeCall::bci).thenComparingInt(BytecodeCall::proxyBci)))
        .toList();
  }

  private static List<InliningChange> changesAt(Both both, boolean isHot) {
    Optional<Tier> tier =
        Tier.compilers()
            .filter(it -> !at(both.before(), it).isEmpty() && !at(both.after(), it).isEmpty())
            .findFirst();
    if (tier.isEmpty()) {
      return List.of();
    }
    List<Decision> before = at(both.before(), tier.get());
    List<Decision> after = at(both.after(), tier.get());
    Map<String, Method> inlined = new LinkedHashMap<>();
    Stream.concat(before.stream(), after.stream())
        .flatMap(decision -> decision.calls().stream())
        .filter(call -> call.outcome().isInlined())
        .forEach(call -> inlined.put(nameOf(call.callee()), call.callee()));
    MatchedSite spot =
        new MatchedSite(both.after().site(), Optional.of(both.before().site()), false);
    List<InliningChange> changes = new ArrayList<>();
    inlined.forEach(
        (name, callee) -> {
          Optional<InliningChange.State> was = stateOf(name, before);
          Optional<InliningChange.State> is = stateOf(name, after);
          if (was.isPresent() && is.isPresent() && was.get().inlined() != is.get().inlined()) {
            boolean isClear = Math.abs(shareOf(was.get()) - shareOf(is.get())) > CLEAR_SHARE;
            changes.add(
                new InliningChange(
                    spot, callee, tier.get(), was.get(), is.get(), isHot && isClear));
          }
        });
    return changes;
  }

  private static double shareOf(InliningChange.State state) {
    return (double) state.inlinedRuns() / state.runs();
  }

  /** The decision of each run that has one. */
  private static List<Decision> at(CallSite site, Tier tier) {
    return site.runs().stream().flatMap(run -> run.at(tier).stream()).toList();
  }

  private static String nameOf(Method callee) {
    return Instructions.unnumbered(callee.qualifiedName());
  }

  private static Optional<InliningChange.State> stateOf(String callee, List<Decision> runs) {
    List<Call> calls =
        runs.stream().flatMap(run -> run.callTo(it -> nameOf(it).equals(callee)).stream()).toList();
    int inlined = (int) calls.stream().filter(call -> call.outcome().isInlined()).count();
    return calls.stream()
        .filter(call -> call.outcome().isInlined() == (2 * inlined > calls.size()))
        .findFirst()
        .map(call -> new InliningChange.State(call, inlined, calls.size()));
  }
}
