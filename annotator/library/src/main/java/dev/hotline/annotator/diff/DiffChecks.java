package dev.hotline.annotator.diff;

import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Disagreement;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.profile.Several;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Says where a comparison is weak, each time with the remedy. */
final class DiffChecks {
  private DiffChecks() {}

  static List<String> about(Side side, Input input, Inlining inlining) {
    List<String> doubts = new ArrayList<>();
    side.tally().overview().warnings().forEach(warning -> doubts.add(side.name() + ": " + warning));
    for (Repeat run : Repeat.in(input.profile().recordings())) {
      if (!side.runs().contains(run)) {
        doubts.add(
            "run %s of %s %s, so it is left out; record it again to have one more repeat"
                .formatted(run.number(), side.name(), run.cutShort()));
      } else if (!run.cutShort().isEmpty()) {
        doubts.add(
            "run %s of %s %s, so it may have done less work; record a run that goes to its end"
                .formatted(run.number(), side.name(), run.cutShort()));
      }
    }
    if (side.runs().stream().map(run -> programsOf(run, input)).distinct().count() > 1) {
      doubts.add(
          "the runs of "
              + side.name()
              + " are not all of one program, and yet count as repeats; give only runs of the same"
              + " work, and record a command that forks with 'hotline run'");
    }
    List<CallSite> unsteady =
        inlining.disagreements().stream()
            .map(Disagreement::site)
            .filter(site -> InliningChanges.matters(site, inlining))
            .toList();
    if (!unsteady.isEmpty()) {
      Site site = unsteady.get(0).site();
      int more = unsteady.size() - 1;
      doubts.add(
          "the runs of %s differ in what they inlined, at %s:%s%s, which makes their times vary; see 'hotline report --inlining', and repeat one run's decisions with 'hotline pin'"
              .formatted(side.name(), site.file().name(), site.line(), Several.andMore(more)));
    }
    return doubts;
  }

  private static SortedSet<String> programsOf(Repeat run, Input input) {
    return run.recordings().stream()
        .map(index -> input.profile().recordings().get(index).run())
        .map(DiffChecks::programOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** A build tool gives the jar of each JVM that it forks a new number. */
  private static String programOf(Run run) {
    String main = run.program();
    return main.substring(main.lastIndexOf('/') + 1).replaceAll("\\d+", "");
  }

  static List<String> between(
      Side before, Side after, NoiseModel judge, Edits edits, List<InliningChange> inlining) {
    List<String> doubts = new ArrayList<>();
    if (before.runs().size() == 1 && after.runs().size() == 1) {
      doubts.add(
          "with one run a side, the variation between runs is unknown, and a line may differ for"
              + " that alone; record each side with --repeat 3 or more");
    } else if (before.runs().size() == 1 || after.runs().size() == 1) {
      doubts.add(
          (before.runs().size() == 1 ? before : after).name()
              + " has one run, and is taken to vary as the other side does; record it with --repeat"
              + " 3 or more");
    }
    if (judge.samplersDiffer()) {
      doubts.add(
          "the profiles were sampled in different ways ("
              + judge.valuesOf(DiffChecks::samplerOf).stream()
                  .map(Object::toString)
                  .collect(Collectors.joining(" and "))
              + "), which miss different parts of the time, so a line may differ for that alone;"
              + " record both with the same --engine and --interval");
    }
    if (judge.valuesOf(it -> it.run().has(Fact.USER_ONLY)).size() > 1) {
      doubts.add(
          "only some recordings have the time in the kernel, so lines that call it differ for that"
              + " alone; record both sides with the same permissions");
    }
    if (judge.valuesOf(it -> it.run().text(Fact.COUNTED)).size() > 1) {
      doubts.add(
          "the recordings did not count the same lines, and counting slows a line; record both"
              + " sides without --count");
    }
    if (!edits.guessed().isEmpty()) {
      doubts.add(
          edits.guessed().first()
              + Several.andMore(edits.guessed().size() - 1)
              + " changed, and a profile lacks the class files, so lines are matched by their"
              + " samples alone; trust the methods more, or record both with Hotline, without --no-code");
    }
    if (!inlining.isEmpty() && judge.valuesOf(it -> it.jit().isLogged()).contains(false)) {
      doubts.add("some of the JIT's reasons were not recorded; record both sides with --inlining");
    }
    return doubts;
  }

  private static String samplerOf(Recording recording) {
    return recording.engine() + " at " + Durations.format(recording.intervalNanos());
  }
}
