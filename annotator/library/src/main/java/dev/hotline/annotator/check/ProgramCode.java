package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.Glob;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Tells the samples of a program from those of a JVM that only started, which has some too. */
public final class ProgramCode {
  private static final long START_NANOS = TimeUnit.SECONDS.toNanos(5);

  private ProgramCode() {}

  /** Whether any line has a count, or a sample that the agent did not cause. */
  public static boolean hasLines(Profile profile) {
    return !profile.counted().methods().isEmpty()
        || profile.samples().stream()
            .anyMatch(
                sample ->
                    sample.role() == ThreadRole.PROGRAM
                        && isInProgram(profile.stacks(), sample.stack()));
  }

  private static boolean isInProgram(StackTree stacks, int stack) {
    boolean java = false;
    for (int s = stack; s != StackTree.EMPTY; s = stacks.caller(s)) {
      String className = stacks.frame(s).method().className();
      if (className.startsWith("dev.hotline.agent.") || className.startsWith("sun.instrument.")) {
        return false;
      }
      java |= !className.isEmpty() || Marks.isAlone(Marks.IN_STEP, stacks, stack);
    }
    return java;
  }

  /** The agent starts before the main class is looked for, so even a typo leaves samples. */
  public static boolean isOnlyTheStart(Profile profile) {
    return profile.recordings().stream().allMatch(r -> r.status().elapsedNanos() < START_NANOS)
        && profile.stacks().frames().stream()
            .map(frame -> frame.method().className())
            .filter(name -> !name.isEmpty() && !name.startsWith("dev.hotline."))
            .allMatch(name -> profile.fileOf(name).isFromJdk());
  }

  /** Reports an option whose patterns match no sampled class. */
  public static List<Diagnostic> checkMatch(String option, List<Glob> patterns, Profile profile) {
    boolean fine =
        patterns.isEmpty()
            || profile.samples().isEmpty()
            || profile.stacks().frames().stream()
                .anyMatch(
                    frame ->
                        patterns.stream().anyMatch(it -> it.matches(frame.method().className())));
    return fine
        ? List.of()
        : List.of(Diagnostic.of(DiagnosticKind.NOTHING_CHARGED).with("option", option));
  }
}
