package dev.hotline.annotator.render.listing;

import static java.util.Comparator.comparing;

import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Deoptimized;
import dev.hotline.annotator.inlining.Disagreement;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.CallWords;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.render.text.InliningReport;
import dev.hotline.annotator.tally.MethodCost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What {@code --inlining} adds to the listings. */
final class JitRemarks {
  private static final double LEAST_PERCENT = 0.05;

  private final Inlining inlining;
  private final Map<SourceFile, SortedMap<Integer, List<String>>> remarks = new HashMap<>();

  JitRemarks(Inlining inlining) {
    this.inlining = inlining;
    IdentityHashMap<CallSite, Disagreement> differing = new IdentityHashMap<>();
    inlining.disagreements().forEach(it -> differing.put(it.site(), it));
    inlining.sites().stream()
        .filter(CallSite::hot)
        .sorted(
            comparing((CallSite site) -> site.place().caller().toString())
                .thenComparingInt(site -> site.place().bci())
                .thenComparingInt(site -> site.place().proxyBci()))
        .forEach(
            site -> {
              Disagreement differs = differing.get(site);
              at(site.site()).addAll(differs == null ? linesOf(site) : linesOf(differs, ""));
            });
    for (Deoptimized line : inlining.deoptimized()) {
      CallWords.causes(line).forEach(cause -> at(line.site()).add("deoptimized " + cause));
    }
  }

  private List<String> at(Site site) {
    return remarks
        .computeIfAbsent(site.file(), file -> new TreeMap<>())
        .computeIfAbsent(site.line(), line -> new ArrayList<>());
  }

  private List<String> linesOf(CallSite site) {
    List<String> lines = new ArrayList<>();
    for (Decision decision : site.notable()) {
      for (Call call : decision.calls()) {
        String why = CallWords.why(call);
        double percent = inlining.overview().percent(call.weight());
        lines.add(
            CallWords.what(decision, call)
                + (percent >= LEAST_PERCENT ? ", " + Words.percent(percent) : "")
                + (why.isEmpty() ? "" : ", " + why));
      }
    }
    return lines;
  }

  private List<String> linesOf(Disagreement differs, String prefix) {
    List<String> lines = new ArrayList<>(List.of(prefix + CallWords.headline(differs)));
    CallWords.runs(differs, inlining).forEach(run -> lines.add("  " + run));
    return lines;
  }

  /** By line. */
  SortedMap<Integer, List<String>> in(SourceFile file) {
    return remarks.getOrDefault(file, Collections.emptySortedMap());
  }

  /** What follows a method's total. */
  String tiersOf(MethodCost method) {
    String split = CallWords.tiers(inlining.tiersOf(method), inlining.overview());
    return split.isEmpty() ? "" : " (" + split + ")";
  }

  /** The banner's lines, which lead with the call sites that differ between runs. */
  List<String> legend() {
    List<String> lines = new ArrayList<>();
    if (inlining.runs().size() > 1) {
      lines.addAll(List.of("", InliningReport.differencesHeading(inlining)));
      for (Disagreement differs : inlining.disagreements()) {
        String place = Words.line(differs.site().site()) + " ";
        linesOf(differs, place).forEach(line -> lines.add("  " + line));
      }
      lines.add("");
    }
    lines.add(
        "Each ^ is a hot call of its line: callee, outcome, tier, share of all samples, and"
            + " HotSpot's reason");
    DiagnosticText.lines(inlining.notes()).forEach(note -> lines.add("Not known: " + note));
    return lines;
  }
}
