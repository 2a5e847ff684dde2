package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Marks;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** Checks the samples against the CPU time that their processes used. */
public final class Coverage {
  private static final double NOTABLE_SHARE = 0.1;
  private static final double NOTABLE_IN_STEP_SHARE = 0.01;
  private static final double NOTABLE_NANOS = 1e8;

  private Coverage() {}

  /** The share that all the samples explain, whichever are selected. */
  public static OptionalDouble of(Profile profile) {
    List<Recording> all = profile.recordings();
    if (profile.event() != Event.CPU
        || cpuNanos(all) == 0
        || !all.stream().allMatch(it -> it.isCheckable() || it.samples() == 0)) {
      return OptionalDouble.empty();
    }
    double explained =
        all.stream().mapToDouble(it -> (double) it.weight() * (double) it.nanosPerSample()).sum();
    return OptionalDouble.of(explained / cpuNanos(all));
  }

  private static double cpuNanos(List<Recording> recordings) {
    return recordings.stream().mapToDouble(it -> (double) it.status().cpuNanos()).sum();
  }

  static List<Diagnostic> check(Profile profile) {
    List<Diagnostic> found = new ArrayList<>();
    List<Recording> all = profile.recordings();
    double missing = 1 - of(profile).orElse(1);
    double lost =
        all.stream()
            .mapToDouble(it -> (double) it.status().lost() * (double) it.nanosPerSample())
            .sum();
    double unexplained = missing * cpuNanos(all) - lost;
    // The other engines see Java threads alone, and lost samples have a warning of their own.
    if (all.stream().allMatch(it -> it.run().has(Fact.SAMPLE_NANOS) && !it.engine().equals("jfr"))
        && all.stream().noneMatch(it -> it.run().has(Fact.USER_ONLY) || !it.status().ended())
        && unexplained > Math.max(NOTABLE_SHARE * cpuNanos(all), NOTABLE_NANOS + slack(all))) {
      found.add(Diagnostic.of(DiagnosticKind.UNSAMPLED_TIME).with("share", missing));
    }
    long weight = 0;
    long inStep = 0;
    for (Sample sample : profile.samples()) {
      weight += sample.weight();
      inStep +=
          Marks.isAlone(Marks.IN_STEP, profile.stacks(), sample.stack()) ? sample.weight() : 0;
    }
    if (inStep > NOTABLE_IN_STEP_SHARE * (double) weight) {
      found.add(
          Diagnostic.of(DiagnosticKind.IN_STEP).with("share", (double) inStep / (double) weight));
    }
    return found;
  }

  /** What chance leaves out at a long interval. */
  private static double slack(List<Recording> recordings) {
    return recordings.stream()
        .mapToDouble(it -> 4 * Math.sqrt((double) it.samples() + 4) * (double) it.nanosPerSample())
        .sum();
  }
}
