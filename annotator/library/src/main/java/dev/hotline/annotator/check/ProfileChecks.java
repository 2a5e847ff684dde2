package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Continuations;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.ThreadRole;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says where a profile's figures are weak. */
public final class ProfileChecks {
  private static final double NOTABLE_SHARE = 0.05;
  private static final double NOTABLE_CUT_SHARE = 0.01;

  // With fewer, a line at 10% has an error of more than a quarter of its share.
  private static final long FEWEST_SAMPLES = 500;
  // A leak is looked for among a few lines that lead by far.
  private static final long FEWEST_LIVE = 40;

  private ProfileChecks() {}

  /** Takes the number of equal samples that would be as precise as the profile's. */
  public static List<Diagnostic> of(Profile profile, long trials) {
    Set<Diagnostic> found = new LinkedHashSet<>(profile.diagnostics());
    long recorded = 0;
    long lost = 0;
    long elapsed = 0;
    long gap = 0;
    boolean interrupted = hasInterruptedJava(profile);
    for (Recording recording : profile.recordings()) {
      if (recording.run().has(Fact.WARNING)) {
        found.add(
            Diagnostic.of(DiagnosticKind.FROM_AGENT)
                .with("text", recording.run().text(Fact.WARNING)));
      }
      if (recording.engine().equals("timer")) {
        found.add(Diagnostic.of(DiagnosticKind.SAFEPOINT_BIAS));
      } else if (interrupted) {
        uncorrected(recording).ifPresent(found::add);
      }
      recorded += recording.samples();
      lost += recording.status().lost();
      elapsed += recording.status().elapsedNanos();
      gap += recording.status().gapNanos();
    }
    CoarseCode.check(profile).ifPresent(found::add);
    cutStacks(profile).ifPresent(found::add);
    found.addAll(Coverage.check(profile));
    boolean byBytes = profile.event().isInBytes();
    boolean hasLost = lost > NOTABLE_SHARE * (double) (recorded + lost);
    boolean hasGaps = gap > NOTABLE_SHARE * (double) elapsed;
    if (hasLost) {
      found.add(
          Diagnostic.of(DiagnosticKind.LOST_SAMPLES)
              .with("lost", lost)
              .with("samples", recorded + lost)
              .with("ownInterval", hasOwnInterval(profile))
              .with("byBytes", byBytes)
              .with("event", profile.event().toString()));
    }
    if (hasGaps) {
      found.add(
          Diagnostic.of(DiagnosticKind.SAMPLER_GAPS)
              .with("gapNanos", gap)
              .with("byBytes", byBytes)
              .with("event", profile.event().toString()));
    }
    // The Flight Recorder measures waits and does not sample them, so few of them are no weakness.
    boolean census =
        profile.event() == Event.LOCK
            && profile.recordings().stream().allMatch(recording -> recording.intervalNanos() == 0);
    if (!census
        && trials > 0
        && trials < (profile.event() == Event.LIVE ? FEWEST_LIVE : FEWEST_SAMPLES)) {
      long selected = profile.samples().stream().mapToLong(Sample::count).sum();
      long idle = profile.idle().stream().mapToLong(Sample::count).sum();
      found.add(
          Diagnostic.of(DiagnosticKind.FEW_SAMPLES)
              .with("samples", selected)
              .with("narrowed", selected + idle < recorded && recorded >= FEWEST_SAMPLES)
              .with("keptUp", !hasLost && !hasGaps)
              .with("byBytes", byBytes)
              .with("event", profile.event().toString()));
    }
    if (missesVirtualThreads(profile)) {
      found.add(Diagnostic.of(DiagnosticKind.VIRTUAL_WAITS));
    }
    found.addAll(LiveChecks.of(profile));
    PinnedCarriers.check(profile).ifPresent(found::add);
    WorkChecks.check(profile).ifPresent(found::add);
    found.addAll(CountChecks.of(profile.counted()));
    return List.copyOf(found);
  }

  private static Optional<Diagnostic> cutStacks(Profile profile) {
    BitSet stacks = Marks.cutIn(profile.stacks());
    if (stacks.isEmpty()) {
      return Optional.empty();
    }
    long all = 0;
    long cut = 0;
    for (Sample sample : profile.samples()) {
      all += sample.count();
      cut += stacks.get(sample.stack()) ? sample.count() : 0;
    }
    if (cut <= NOTABLE_CUT_SHARE * (double) all) {
      return Optional.empty();
    }
    boolean byJfr = profile.recordings().stream().anyMatch(it -> it.engine().equals("jfr"));
    return Optional.of(
        Diagnostic.of(DiagnosticKind.CUT_STACKS)
            .with("cut", cut)
            .with("samples", all)
            .with("byJfr", byJfr));
  }

  /** Whether it is another profiler's. An export of ours has the marks, but not the fact. */
  private static boolean missesVirtualThreads(Profile profile) {
    List<Frame> frames = profile.stacks().frames();
    return profile.event().hasWaits()
        && profile.recordings().stream().noneMatch(it -> it.run().has(Fact.PICKS_VIRTUAL))
        && frames.stream().noneMatch(frame -> frame.method().equals(Marks.UNMOUNTED.method()))
        && frames.stream().anyMatch(frame -> Continuations.isOfVirtualThread(frame.method()));
  }

  /** Whether enough of the weight is of running threads for the JVM's wrong lines to matter. */
  private static boolean hasInterruptedJava(Profile profile) {
    if (profile.event() != Event.WALL) {
      return profile.event() == Event.CPU;
    }
    long all = 0;
    long running = 0;
    for (Sample sample : profile.samples()) {
      all += sample.weight();
      boolean program = sample.role() == ThreadRole.PROGRAM;
      running += program && profile.wasInterrupted(sample) ? sample.weight() : 0;
    }
    return running > NOTABLE_SHARE * (double) all;
  }

  private static Optional<Diagnostic> uncorrected(Recording recording) {
    Run run = recording.run();
    if (recording.samples() == 0 || recording.hasReadableCode()) {
      return Optional.empty();
    } else if (run.has(Fact.ARCH) && recording.architecture().isEmpty()) {
      return Optional.of(
          Diagnostic.of(DiagnosticKind.UNCORRECTED_ARCH).with("arch", run.text(Fact.ARCH)));
    } else if (run.has(Fact.ARCH) && recording.engine().equals("jfr")) {
      return Optional.of(Diagnostic.of(DiagnosticKind.UNCORRECTED_ENGINE));
    }
    return Optional.of(run.text(Fact.NO_CODE))
        .filter(why -> !why.isEmpty())
        .map(why -> Diagnostic.of(DiagnosticKind.UNCORRECTED).with("reason", why));
  }

  /** Beside CPU time, --interval is not that of another event. */
  private static boolean hasOwnInterval(Profile profile) {
    return profile.event() != Event.CPU
        && profile.recordings().stream().anyMatch(it -> it.run().events().contains(Event.CPU));
  }
}
