package dev.hotline.annotator.inlining;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.List;

/** What a profile does not tell about inlining. */
final class InliningNotes {
  private InliningNotes() {}

  /** With {@code untiered}, no sample says what ran its code. */
  static List<Diagnostic> of(Profile profile, List<CallSite> sites, boolean untiered) {
    List<Recording> all = profile.recordings();
    List<Recording> sampled = profile.sampledRecordings();
    List<Recording> logged = sampled.stream().filter(it -> it.jit().isLogged()).toList();
    List<Diagnostic> notes = new ArrayList<>();
    if (logged.size() < sampled.size()) {
      notes.add(
          Diagnostic.of(DiagnosticKind.DECISIONS_UNRECORDED)
              .with("recordings", sampled.size() - logged.size())
              .with("all", logged.isEmpty()));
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
          Diagnostic.of(DiagnosticKind.UNEXPLAINED_CALLS)
              .with("sites", unexplained.size())
              .with("attached", attached));
    }
    if (untiered) {
      notes.add(Diagnostic.of(DiagnosticKind.UNTIERED));
    }
    if (sampled.stream().anyMatch(it -> it.engine().equals("jfr"))) {
      notes.add(Diagnostic.of(DiagnosticKind.TIERS_MERGED));
    } else if (!untiered && sampled.stream().anyMatch(it -> it.run().has(Fact.NO_CODE))) {
      notes.add(Diagnostic.of(DiagnosticKind.CALLS_WITHOUT_CODE));
    }
    if (logged.stream().anyMatch(it -> it.run().text(Fact.JAVA_VERSION).matches("1[123]\\b.*"))) {
      notes.add(Diagnostic.of(DiagnosticKind.DEOPTIMIZATIONS_UNRECORDED));
    }
    return notes;
  }

  private static Recording recordingOf(Decision decision, List<Recording> all) {
    return all.get(decision.compilation().recording());
  }
}
