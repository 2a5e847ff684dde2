package dev.hotline.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Directives;
import dev.hotline.annotator.pin.Pins;
import dev.hotline.annotator.pin.Rule;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.render.OutputFile;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.View;
import dev.hotline.format.Event;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;

/**
 * Compiler directives that repeat the hot inlining decisions of one run, for {@code run --pin}.
 *
 * @param directives in HotSpot's syntax
 * @param decisions how many they pin, which may be none
 * @param methods the compiled methods that those are in
 * @param compiler C1 or C2
 * @param run counted from 1
 * @param runs all that the profile has
 */
public record Pinning(
    String directives,
    int decisions,
    int methods,
    String compiler,
    int run,
    int runs,
    List<Warning> warnings) {
  /** Pins one of a profile's runs, or else the fastest. */
  public static Pinning of(Analysis analysis, OptionalInt number) throws IOException {
    analysis.requireSamples();
    Profile profile = analysis.profile;
    Inlining inlining = Inlining.of(analysis.tallies.charges().listing(View.ALL));
    Repeat run = choose(inlining.runs(), number, profile);
    Pins pins = Pins.of(inlining, run, profile.weightOf(run));
    List<Diagnostic> found = new ArrayList<>();
    for (Pins.Unpinned call : pins.unpinned()) {
      found.add(
          Diagnostic.of(DiagnosticKind.UNPINNED_CALL)
              .with("callee", call.callee().qualifiedName())
              .with("line", Words.line(call.site()))
              .with("reason", call.why()));
    }
    if (!run.cutShort().isEmpty()) {
      found.add(
          Diagnostic.of(DiagnosticKind.SHORT_PINNED_RUN)
              .with("run", run.number())
              .with("end", run.cutShort()));
    }
    found.addAll(profile.diagnostics());
    found.addAll(inlining.notes());
    Directives directives = pins.directives();
    return new Pinning(
        directives.text(),
        directives.rules().size(),
        (int) directives.rules().stream().map(Rule::roots).distinct().count(),
        pins.tier().toString(),
        run.number(),
        inlining.runs().size(),
        Warning.of(found));
  }

  private static Repeat choose(List<Repeat> runs, OptionalInt number, Profile profile)
      throws IOException {
    if (number.isEmpty()) {
      // By the clock, the fastest may be the run that the machine's other work disturbed least.
      ToLongFunction<Repeat> time =
          profile.event() == Event.CPU ? profile::weightOf : Repeat::elapsedNanos;
      return Repeat.comparable(runs).stream().min(comparingLong(time)).orElseThrow();
    } else if (number.getAsInt() < 1 || number.getAsInt() > runs.size()) {
      throw new ExplainedException(
          "there is no run %s in a profile of %s; give a --run that it has"
              .formatted(number.getAsInt(), Words.counted(runs.size(), "run")));
    }
    return runs.get(number.getAsInt() - 1);
  }

  /** Writes the directives whole or not at all, and never over a source or a profile. */
  public void writeTo(Path file) throws IOException {
    OutputFile.export(file, "-o", out -> out.write(directives.getBytes(UTF_8)));
  }
}
