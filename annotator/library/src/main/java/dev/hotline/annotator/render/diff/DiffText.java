package dev.hotline.annotator.render.diff;

import dev.hotline.annotator.diagnostic.DiagnosticKind.Severity;
import dev.hotline.annotator.diff.Basis;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.Findings;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.SourceFinder;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A diff for people: its verdict, its gate, and then each comparison in which something changed.
 */
public final class DiffText {
  // A comment on a pull request has to stay under 65,536 characters.
  private static final int MOST_BENCHMARKS = 100;
  private static final int MOST_IN_DETAIL = 8;
  private static final int MOST_CULPRITS = 3;

  private final Findings findings;
  private final Function<Comparison, SourceFinder> sources;
  private final Markup out;

  public DiffText(Findings findings, Function<Comparison, SourceFinder> sources, Markup out) {
    this.findings = findings;
    this.sources = sources;
    this.out = out;
  }

  public void write() throws IOException {
    List<Comparison> parts = findings.parts();
    out.lead(parts.size() == 1 ? wordsOf(parts.get(0)).verdict() : verdictOnAll());
    if (findings.gatePercent().isPresent()) {
      out.paragraph(List.of(gate()));
    }
    if (parts.size() == 1) {
      writeDetails(parts.get(0));
    } else {
      writeBenchmarks();
    }
    out.warnings(
        findings.diagnostics().stream()
            .filter(it -> it.severity() != Severity.LOW)
            .sorted(Comparator.comparing(it -> it.severity()))
            .map(DiagnosticText::brief)
            .toList());
  }

  private ComparisonWords wordsOf(Comparison part) {
    return new ComparisonWords(part, out);
  }

  private void writeDetails(Comparison part) throws IOException {
    new ChangeTables(part, sources.apply(part), out).write();
    out.paragraph(wordsOf(part).grounds());
  }

  private String verdictOnAll() {
    List<String> counts = new ArrayList<>();
    count("slower", it -> it.provenChange() > 0, counts);
    count("faster", it -> it.provenChange() < 0, counts);
    count("changed in a line only", it -> it.provenChange() == 0 && hasChange(it), counts);
    count("of unknown speed", DiffText::isUnknown, counts);
    int all = findings.parts().size();
    return counts.isEmpty()
        ? "No significant change in " + all + " benchmarks."
        : "Of " + all + " benchmarks, " + Words.listed(counts, "and") + ".";
  }

  private void count(String state, Predicate<Comparison> isSo, List<String> counts) {
    long count = findings.parts().stream().filter(isSo).count();
    if (count > 0) {
      counts.add(count + (count == 1 ? " is " : " are ") + state);
    }
  }

  private static boolean hasChange(Comparison part) {
    return part.program().significant()
        || part.leading().lines().stream().anyMatch(it -> it.verdict().significant());
  }

  private static boolean isUnknown(Comparison part) {
    return part.basis().kind() == Basis.Kind.UNKNOWN;
  }

  private String gate() {
    String gate =
        "The gate of "
            + BigDecimal.valueOf(findings.gatePercent().orElseThrow())
                .stripTrailingZeros()
                .toPlainString()
            + "% ";
    if (!findings.fails()) {
      return findings.parts().stream().anyMatch(DiffText::isUnknown)
          ? gate + "cannot judge work that is unknown, and lets it pass."
          : gate
              + (findings.unmatched().isEmpty() ? "passes." : "passes for what both sides have.");
    }
    List<String> culprits = new ArrayList<>();
    for (Comparison part : findings.parts()) {
      String in = findings.parts().size() == 1 ? "" : " in " + out.quote(part.benchmark());
      if (findings.exceeds(part.addedByTheWhole())) {
        culprits.add("the whole" + in + adds(part.provenChange()));
      }
      part.regressions().stream()
          .filter(it -> findings.exceeds(it.share()))
          .forEach(it -> culprits.add(wordsOf(part).place(it.line()) + in + adds(it.share())));
    }
    return gate + "fails: " + Words.firstOf(culprits, MOST_CULPRITS) + ".";
  }

  private static String adds(double share) {
    return Double.isInfinite(share) ? " is new" : " adds " + Words.percent(100 * share);
  }

  private void writeBenchmarks() throws IOException {
    List<Comparison> parts = findings.parts();
    List<List<String>> rows = new ArrayList<>();
    rows.add(ComparisonWords.headings("verdict", "benchmark"));
    for (Comparison part : parts.subList(0, Math.min(MOST_BENCHMARKS, parts.size()))) {
      rows.add(
          wordsOf(part).row(part.program(), List.of(stateOf(part), out.quote(part.benchmark()))));
    }
    out.table(
        Words.heading("Benchmarks", MOST_BENCHMARKS, parts.size()).strip(),
        ComparisonWords.FIGURES,
        rows);
    List<Comparison> notable = parts.stream().filter(it -> hasChange(it) || isUnknown(it)).toList();
    for (Comparison part : notable.subList(0, Math.min(MOST_IN_DETAIL, notable.size()))) {
      out.lead(out.quote(part.benchmark()) + ": " + wordsOf(part).verdict());
      writeDetails(part);
    }
    if (notable.size() > MOST_IN_DETAIL) {
      out.paragraph(List.of("To see the lines of another, choose it with --benchmark."));
    } else if (notable.isEmpty() && parts.get(0).basis().kind() == Basis.Kind.ESTIMATE) {
      out.paragraph(List.of(ComparisonWords.ESTIMATED));
    }
  }

  private static String stateOf(Comparison part) {
    if (part.provenChange() != 0) {
      return part.provenChange() > 0 ? "slower" : "faster";
    }
    return isUnknown(part) ? "unknown" : hasChange(part) ? "lines changed" : "no change";
  }
}
