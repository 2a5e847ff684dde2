package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Sizes;
import java.util.ArrayList;
import java.util.List;

/** Says where the objects of {@code live} are not simply those that the program held at the end. */
public final class LiveChecks {
  private LiveChecks() {}

  static List<Diagnostic> of(Profile profile) {
    List<Diagnostic> found = new ArrayList<>();
    long freed = 0;
    for (Recording recording : profile.recordings()) {
      Run run = recording.run();
      if (run.has(Fact.UNCONFIRMED)) {
        found.add(
            Diagnostic.of(DiagnosticKind.UNCONFIRMED_LIVE)
                .with("reason", run.text(Fact.UNCONFIRMED)));
      } else if (run.has(Fact.UNCOLLECTED_NANOS)) {
        found.add(
            Diagnostic.of(DiagnosticKind.EARLIER_LIVE)
                .with("nanos", run.number(Fact.UNCOLLECTED_NANOS)));
      }
      freed = Math.max(freed, run.number(Fact.BYTES_FREED_AT_EXIT));
    }
    if (freed > 0) {
      found.add(Diagnostic.of(DiagnosticKind.FREED_AT_EXIT).with("size", Sizes.format(freed)));
    }
    return found;
  }

  /** For a profile that has no live object. */
  public static Diagnostic whyNone(Profile profile) {
    List<Recording> all = profile.recordings();
    if (all.stream().noneMatch(it -> it.status().ended())) {
      return Diagnostic.of(DiagnosticKind.LIVE_NOT_TAKEN);
    }
    return of(profile).stream()
        .filter(it -> it.kind() != DiagnosticKind.EARLIER_LIVE)
        .findFirst()
        .orElse(Diagnostic.of(DiagnosticKind.NOTHING_LIVE));
  }
}
