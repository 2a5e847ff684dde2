package dev.hotline.annotator.inlining;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.jit.BytecodeCall;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.DecisionJoin;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.stack.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Gathers what each recording says about its calls into the call sites of the source. */
final class CallSites {
  static final Comparator<Site> BY_LINE =
      comparing((Site site) -> site.file().path())
          .thenComparing(site -> site.file().version())
          .thenComparingInt(Site::line)
          .thenComparing(site -> site.method().toString());

  private static final double HOT_CALL_PERCENT = 0.5;
  private static final double HOT_CALLER_PERCENT = 1;

  private final Overview overview;
  private final int runCount;
  private final BiFunction<Frame, Integer, Optional<Site>> sites;
  private final Map<Key, List<Part>> parts = new HashMap<>();

  private record Key(Site site, BytecodeCall place) {}

  private record Part(int run, DecisionJoin.Found found) {}

  /** A frame of a recording has no site where it has no source, or the view leaves it out. */
  CallSites(Overview overview, int runCount, BiFunction<Frame, Integer, Optional<Site>> sites) {
    this.overview = overview;
    this.runCount = runCount;
    this.sites = sites;
  }

  void add(int run, int recording, DecisionJoin.Found found) {
    found.decisions().stream()
        .map(decision -> BytecodeCall.anchorOf(decision.path()))
        .max(comparingLong(Frame::line))
        .flatMap(frame -> sites.apply(frame, recording))
        .ifPresent(
            site ->
                parts
                    .computeIfAbsent(new Key(site, found.place()), key -> new ArrayList<>())
                    .add(new Part(run, found)));
  }

  /** Hottest first. */
  List<CallSite> build() {
    return parts.entrySet().stream()
        .map(entry -> siteOf(entry.getKey(), entry.getValue()))
        .sorted(
            comparingLong(CallSite::weight)
                .reversed()
                .thenComparing(CallSite::site, BY_LINE)
                .thenComparingInt(site -> site.place().bci())
                .thenComparingInt(site -> site.place().proxyBci()))
        .toList();
  }

  private CallSite siteOf(Key key, List<Part> found) {
    CallSite.InRun all = sum(found);
    long inlinedInto =
        all.decisions().stream()
            .filter(decision -> decision.call().outcome().isInlined())
            .mapToLong(Decision::callerSelf)
            .sum();
    return new CallSite(
        key.site(),
        key.place(),
        all.weight(),
        found.stream().mapToLong(part -> part.found().called()).sum(),
        all.decisions().stream().flatMap(it -> it.calls().stream()).mapToLong(Call::self).sum(),
        (isHot(all.weight()) || overview.percent(inlinedInto) >= HOT_CALLER_PERCENT)
            && !all.decisions().stream().allMatch(CallSites::isLinkage),
        all.decisions(),
        MainDecisions.of(all.decisions(), all.weight(), this::isHot),
        IntStream.range(0, runCount)
            .mapToObj(run -> sum(found.stream().filter(part -> part.run() == run).toList()))
            .toList());
  }

  private boolean isHot(long weight) {
    return overview.percent(weight) >= HOT_CALL_PERCENT;
  }

  /**
   * The glue that makes a lambda or joins strings is always inlined, and the source has no call.
   */
  private static boolean isLinkage(Decision decision) {
    Call call = decision.call();
    return call.outcome().isInlined()
        && call.callee().className().startsWith("java.lang.invoke.")
        && call.callee().name().startsWith("linkTo");
  }

  private static CallSite.InRun sum(List<Part> found) {
    return new CallSite.InRun(
        found.stream().mapToLong(part -> part.found().weight()).sum(),
        found.stream()
            .flatMap(part -> part.found().decisions().stream())
            // The copies of a recursion often tie, and chance would pick another in each run.
            .sorted(Decision.LONGEST_RUN_FIRST.thenComparingInt(it -> it.path().size()))
            .toList());
  }
}
