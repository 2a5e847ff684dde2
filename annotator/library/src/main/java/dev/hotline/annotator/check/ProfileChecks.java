package dev.hotline.annotator.check;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Marks;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.Durations;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says where a profile's figures are weak, each time with the remedy. */
public final class ProfileChecks {
  private static final double NOTABLE_SHARE = 0.05;
  private static final double NOTABLE_CUT_SHARE = 0.01;

  // With fewer, a line at 10% has an error of more than a quarter of its share.
  private static final long FEWEST_SAMPLES = 500;

  private ProfileChecks() {}

  public static List<String> of(Profile profile, long trials) {
    Set<String> warnings = new LinkedHashSet<>(profile.warnings());
    long recorded = 0;
    long lost = 0;
    long elapsed = 0;
    long gap = 0;
    boolean interrupted = hasInterruptedJava(profile);
    for (Recording recording : profile.recordings()) {
      if (recording.run().has(Fact.WARNING)) {
        warnings.add(recording.run().text(Fact.WARNING));
      }
      if (recording.engine().equals("timer")) {
        warnings.add(
            "the timer engine sees threads only at safepoints, so its lines are biased towards"
                + " calls and loop ends; trust its methods more, or record with another engine");
      }
      whyUncorrected(recording)
          .filter(why -> interrupted)
          .ifPresent(
              why ->
                  warnings.add(
                      "lines are the JVM's own, and often wrong in compiled code, because " + why));
      recorded += recording.samples();
      lost += recording.status().lost();
      elapsed += recording.status().elapsedNanos();
      gap += recording.status().gapNanos();
    }
    boolean byBytes = profile.event() == Event.ALLOC;
    String lessOften =
        byBytes ? "more bytes between samples, as in --event alloc:8m" : "a longer --interval";
    CoarseCode.warning(profile).ifPresent(warnings::add);
    cutStacks(profile).ifPresent(warnings::add);
    warnings.addAll(Coverage.warnings(profile));
    if (lost > NOTABLE_SHARE * (double) (recorded + lost)) {
      warnings.add(
          lost + " of " + (recorded + lost) + " samples were lost; record with " + lessOften);
    }
    if (gap > NOTABLE_SHARE * (double) elapsed) {
      warnings.add(
          "the sampler was off for "
              + Durations.format(gap)
              + " while it restarted; record with "
              + lessOften);
    }
    // The Flight Recorder measures waits and does not sample them, so few of them are no weakness.
    boolean census =
        profile.event() == Event.LOCK
            && profile.recordings().stream().allMatch(recording -> recording.intervalNanos() == 0);
    if (!census && trials > 0 && trials < FEWEST_SAMPLES) {
      warnings.add(tooFew(profile, warnings.stream().noneMatch(it -> it.contains(lessOften))));
    }
    if (profile.event() == Event.LOCK && hasVirtualThreads(profile)) {
      warnings.add(
          "waits of virtual threads are missing or timed wrongly, since a wait may end on another carrier thread; run the work on platform threads to measure them");
    }
    warnings.addAll(CountChecks.of(profile.counted()));
    return List.copyOf(warnings);
  }

  /** A sampler that could not keep up is not to be asked for more. */
  private static String tooFew(Profile profile, boolean keptUp) {
    long selected = profile.samples().stream().mapToLong(Sample::count).sum();
    long recorded = profile.recordings().stream().mapToLong(Recording::samples).sum();
    String cause = selected + " samples are too few to rank the lines; ";
    if (selected < recorded && recorded >= FEWEST_SAMPLES) {
      return cause + "widen --thread, --from and --to, or run for longer";
    }
    String moreOften =
        profile.event() == Event.ALLOC
            ? "fewer bytes between samples, as in --event alloc:16k"
            : "a shorter --interval";
    return cause + "run for longer" + (keptUp ? ", or with " + moreOften : "");
  }

  private static Optional<String> cutStacks(Profile profile) {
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
        cut
            + " of "
            + all
            + " samples have stacks too deep to be kept whole, so the totals of outer frames are short; trust self, "
            + (byJfr
                ? "or record with -XX:FlightRecorderOptions:stackdepth=2048"
                : "which is not affected"));
  }

  private static boolean hasVirtualThreads(Profile profile) {
    return profile.stacks().frames().stream()
        .anyMatch(frame -> frame.method().className().equals("java.lang.VirtualThread"));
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

  private static Optional<String> whyUncorrected(Recording recording) {
    Run run = recording.run();
    if (recording.samples() == 0
        || recording.hasReadableCode()
        || recording.engine().equals("timer")) {
      return Optional.empty();
    } else if (run.has(Fact.ARCH) && !recording.isX86()) {
      return Optional.of(
          "only x86-64 code can be corrected, and this is "
              + run.text(Fact.ARCH)
              + "; trust the methods more");
    } else if (run.has(Fact.ARCH) && recording.engine().equals("jfr")) {
      return Optional.of("the jfr engine gives no addresses; record with another engine");
    }
    return Optional.of(run.text(Fact.NO_CODE)).filter(why -> !why.isEmpty());
  }
}
