package dev.hotline.annotator.inlining;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.jit.DecisionJoin;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.locate.SourceMethod;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.View;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * What the JIT made of a profile's calls, in the methods and files that a view lists.
 *
 * @param sites every call of the compiled code that was sampled, hottest first
 * @param disagreements the hot sites on which the runs differ, hottest first
 * @param tiers each method's self by tier
 * @param notes what is not known
 */
public record Inlining(
    Overview overview,
    List<Repeat> runs,
    List<CallSite> sites,
    List<Disagreement> disagreements,
    List<Deoptimized> deoptimized,
    Map<SourceMethod, Map<Tier, Long>> tiers,
    List<Diagnostic> notes) {

  public static Inlining of(Charges charges) {
    Profile profile = charges.profile();
    Overview overview = charges.overview();
    Sites sites = charges.sites();
    View view = charges.view();
    Map<Integer, List<Sample>> samples =
        profile.samples().stream().collect(groupingBy(Sample::recording));
    List<Repeat> runs = Repeat.in(profile.recordings());
    Set<SourceFile> files = new HashSet<>();
    Set<Method> sampled = new HashSet<>();
    for (Site site : charges.by(site -> site).keySet()) {
      files.add(site.file());
      sampled.add(site.method());
    }
    BiFunction<Frame, Integer, Optional<Site>> listed =
        (frame, recording) ->
            innermost(sites.peek(frame, recording, Sum.NONE))
                .filter(site -> site.line() != Frame.NO_LINE && files.contains(site.file()))
                .filter(site -> view.methods().test(site.method()));
    CallSites calls = new CallSites(overview, runs.size(), listed);
    for (int run = 0; run < runs.size(); run++) {
      for (int recording : runs.get(run).recordings()) {
        List<Sample> own =
            samples.getOrDefault(recording, List.of()).stream()
                .filter(sample -> !charges.isAgent(sample))
                .toList();
        for (DecisionJoin.Found found : DecisionJoin.of(profile, recording, own)) {
          calls.add(run, recording, found);
        }
      }
    }
    List<CallSite> all = calls.build();
    Map<SourceMethod, Map<Tier, Long>> tiers = tiersOf(profile, charges);
    boolean untiered =
        !tiers.isEmpty()
            && tiers.values().stream().allMatch(it -> it.keySet().equals(Set.of(Tier.UNKNOWN)));
    return new Inlining(
        overview,
        runs,
        all,
        all.stream().filter(CallSite::hot).flatMap(it -> Disagreement.at(it).stream()).toList(),
        Deoptimized.in(
            profile.recordings(),
            listed.andThen(site -> site.filter(it -> sampled.contains(it.method())))),
        tiers,
        InliningNotes.of(profile, all, untiered));
  }

  private static Optional<Site> innermost(List<Site> sites) {
    return sites.isEmpty() ? Optional.empty() : Optional.of(sites.get(sites.size() - 1));
  }

  private static Map<SourceMethod, Map<Tier, Long>> tiersOf(Profile profile, Charges charges) {
    Map<SourceMethod, Map<Tier, Long>> tiers = new HashMap<>();
    StackTree stacks = charges.stacks();
    for (Sample sample : profile.samples()) {
      Site site = charges.chargedSite(sample);
      if (site != null) {
        int physical = stacks.physical(charges.chargedStack(sample));
        Tier tier =
            physical == StackTree.EMPTY
                ? Tier.UNKNOWN
                : Tier.of(
                    stacks.frame(physical).kind(), profile.recordings().get(sample.recording()));
        tiers
            .computeIfAbsent(site.sourceMethod(), m -> new EnumMap<>(Tier.class))
            .merge(tier, sample.weight(), Long::sum);
      }
    }
    return tiers;
  }

  /** A method's self by tier, in the order of the tiers. */
  public Map<Tier, Long> tiersOf(MethodCost method) {
    return tiers.getOrDefault(method.sourceMethod(), Map.of());
  }

  /** The sites whose calls were not inlined and took time, by that time. */
  public List<CallSite> notInlined() {
    return sites.stream()
        .filter(site -> site.called() > 0 && site.hottestLeft().isPresent())
        .sorted(comparingLong(CallSite::called).reversed())
        .toList();
  }

  /** Those, and after them the other sites that are hot or have samples. */
  public List<CallSite> ranked() {
    return sites.stream()
        .filter(site -> site.hot() || site.weight() > 0)
        .sorted(comparingLong(CallSite::called).reversed())
        .toList();
  }
}
