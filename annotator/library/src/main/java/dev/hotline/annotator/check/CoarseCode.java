package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Says how much of a profile is in code that has debug records at safepoints only, and where. */
final class CoarseCode {
  // Less than this cannot move a line by more than the error of most profiles.
  private static final double NOTABLE_SHARE = 0.01;

  private CoarseCode() {}

  static Optional<Diagnostic> check(Profile profile) {
    StackTree stacks = profile.stacks();
    Map<String, Long> byMethod = new TreeMap<>();
    Set<String> reasons = new LinkedHashSet<>();
    long all = 0;
    long coarse = 0;
    for (Sample sample : profile.samples()) {
      all += sample.weight();
      int compiled =
          Sum.isCoarse(sample.code()) ? stacks.physical(sample.stack()) : StackTree.EMPTY;
      if (compiled != StackTree.EMPTY && sample.role() == ThreadRole.PROGRAM) {
        coarse += sample.weight();
        byMethod.merge(stacks.frame(compiled).method().qualifiedName(), sample.weight(), Long::sum);
        reasons.add(profile.recordings().get(sample.recording()).run().text(Fact.WHY_COARSE));
      }
    }
    if (coarse == 0 || coarse < NOTABLE_SHARE * (double) all) {
      return Optional.empty();
    }
    reasons.remove("");
    double whole = (double) all;
    Map<String, Double> hottestFirst = new LinkedHashMap<>();
    byMethod.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .forEach(method -> hottestFirst.put(method.getKey(), (double) method.getValue() / whole));
    return Optional.of(
        Diagnostic.of(DiagnosticKind.COARSE_CODE)
            .with("share", (double) coarse / whole)
            .with(
                "foreign", profile.recordings().stream().allMatch(it -> it.run().has(Fact.NO_CODE)))
            .with("reasons", reasons)
            .with("methods", hottestFirst));
  }
}
