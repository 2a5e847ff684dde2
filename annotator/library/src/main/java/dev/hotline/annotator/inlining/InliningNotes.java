package dev.hotline.annotator.inlining;

import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.List;

/** What a profile does not tell about inlining, each with its remedy. */
final class InliningNotes {
  private InliningNotes() {}

  /** With {@code untiered}, no sample says what ran its code. */
  static List<String> of(List<Recording> all, List<CallSite> sites, boolean untiered) {
    List<Recording> sampled = all.stream().filter(it -> it.samples() > 0).toList();
    List<Recording> logged = sampled.stream().filter(it -> it.jit().isLogged()).toList();
    List<String> notes = new ArrayList<>();
    if (logged.size() < sampled.size()) {
      notes.add(
          (logged.isEmpty()
                  ? "the JIT's decisions were not recorded"
                  : (sampled.size() - logged.size())
                      + " of the recordings lack the JIT's decisions")
              + ", so outcomes are those that the code and the samples show, with no reasons and no"
              + " deoptimizations; record with --inlining");
    }
    List<Decision> unexplained =
        sites.stream()
            .filter(CallSite::hot)
            .map(CallSite::decision)
            .filter(it -> it.compilation().id() == 0 && recordingOf(it, all).jit().isLogged())
            .toList();
    if (!unexplained.isEmpty()) {
      boolean attached =
          unexplained.stream().anyMatch(it -> recordingOf(it, all).run().has(Fact.SETTLED_NANOS));
      notes.add(
          unexplained.size()
              + (unexplained.size() == 1 ? " hot call site has" : " hot call sites have")
              + (attached
                  ? " no reason, being in code that was compiled before the attach; start the"
                      + " program with 'hotline run --inlining'"
                  : " no reason, being in code that fits no recorded compilation, such as the"
                      + " JDK's from before the agent started; -XX:+PrintInlining has those"));
    }
    if (untiered) {
      notes.add(
          "the samples do not tell compiled code from the interpreter, so they show no calls and no"
              + " tiers; record CPU time, with another --engine than timer");
    }
    if (sampled.stream().anyMatch(it -> it.engine().equals("jfr"))) {
      notes.add(
          "the jfr engine does not tell C1 from C2, so a sample counts for the last and best"
              + " compilation that fits its stack; record with another --engine to be sure");
    } else if (!untiered && sampled.stream().anyMatch(it -> it.run().has(Fact.NO_CODE))) {
      notes.add(
          "without machine code, compilations are told apart by their stacks alone, and calls with"
              + " no samples may be missing; 'hotline report' says how to get it");
    }
    if (logged.stream().anyMatch(it -> it.run().text(Fact.JAVA_VERSION).matches("1[123]\\b.*"))) {
      notes.add("deoptimizations are not recorded before JDK 14; use a later one to see them");
    }
    return notes;
  }

  private static Recording recordingOf(Decision decision, List<Recording> all) {
    return all.get(decision.compilation().recording());
  }
}
