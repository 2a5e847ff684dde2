package dev.hotline.annotator.check;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Several;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Says how much of a profile is in code that has debug records at safepoints only, and where. */
final class CoarseCode {
  // Less than this cannot move a line by more than the error of most profiles.
  private static final double NOTABLE_SHARE = 0.01;
  private static final int METHODS_NAMED = 5;

  private CoarseCode() {}

  static Optional<String> warning(Profile profile) {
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
    return Optional.of(
        percent(coarse, all)
            + " of the samples are in coarse code, which has lines only at its safepoints"
            + (reasons.isEmpty() ? "" : " because " + String.join(" or ", reasons))
            + ", so trust only the totals of "
            + hottest(byMethod, all)
            + "; attach with --recompile, or start the JVM with -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints");
  }

  private static String hottest(Map<String, Long> byMethod, long all) {
    return Several.of(
        byMethod.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(method -> method.getKey() + " (" + percent(method.getValue(), all) + ")")
            .toList(),
        METHODS_NAMED);
  }

  private static String percent(long part, long all) {
    return String.format(Locale.ROOT, "%.1f%%", 100.0 * (double) part / (double) all);
  }
}
