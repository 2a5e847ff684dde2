package dev.hotline.bench.accuracy;

import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.MarkdownTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The scores of one JDK, as Markdown for the manual. */
final class AccuracyReport {
  private static final String UNSCORED = "too few";

  private final String heading;
  private final Map<String, Map<String, SuiteScore>> suites = new LinkedHashMap<>();

  AccuracyReport(String jdkVersion, int millis) {
    heading =
        String.format(
            Locale.ROOT,
            "## JDK %s\n\nThe share of samples on the wrong line, with %d ms for each kernel.\n",
            jdkVersion,
            millis);
  }

  /** Adds a suite's scores by view. Each suite has the same views, both of Hotline's among them. */
  void add(String suite, Map<String, SuiteScore> views) {
    suites.put(suite, new LinkedHashMap<>(views));
  }

  String render() {
    List<String> parts = new ArrayList<>(List.of(heading, summary()));
    suites.forEach((suite, views) -> parts.add(kernels(suite, views)));
    if (!suites.values().stream()
        .flatMap(views -> views.values().stream())
        .allMatch(AccuracyReport::whole)) {
      parts.add(
          "A kernel with under "
              + KernelScore.FEWEST_SAMPLES
              + " samples has too few to score, and a figure marked * leaves such kernels out."
              + " Raise `--millis` to score them.\n");
    }
    return String.join("\n", parts);
  }

  private String summary() {
    List<String> columns = new ArrayList<>(suites.values().iterator().next().keySet());
    columns.add("Hotline's largest loss to " + HotlineCli.RAW);
    MarkdownTable table = new MarkdownTable("Suite: mean / worst", columns);
    suites.forEach(
        (suite, views) -> {
          List<String> cells = cells(views, AccuracyReport::meanAndWorst);
          cells.add(loss(view(views, HotlineCli.ATTRIBUTED), view(views, HotlineCli.RAW)));
          table.row("`" + suite + "`", cells);
        });
    return table.toString();
  }

  private static String kernels(String suite, Map<String, SuiteScore> views) {
    MarkdownTable table = new MarkdownTable("`" + suite + "`", List.copyOf(views.keySet()));
    for (KernelScore kernel : view(views, HotlineCli.ATTRIBUTED).kernels()) {
      table.row(kernel.name(), cells(views, score -> misplaced(score.kernel(kernel.name()))));
    }
    return table.toString();
  }

  private static List<String> cells(
      Map<String, SuiteScore> views, Function<SuiteScore, String> cell) {
    return views.values().stream().map(cell).collect(Collectors.toCollection(ArrayList::new));
  }

  private static String misplaced(KernelScore kernel) {
    return kernel.hasEnoughSamples() ? percent(kernel.misplaced()) : UNSCORED;
  }

  private static String meanAndWorst(SuiteScore score) {
    SuiteScore scorable = score.scorable();
    if (scorable.kernels().isEmpty()) {
      return UNSCORED;
    }
    return percent(scorable.mean()) + " / " + percent(scorable.worst()) + (whole(score) ? "" : "*");
  }

  private static String loss(SuiteScore attributed, SuiteScore raw) {
    if (!whole(attributed) || !whole(raw)) {
      return UNSCORED;
    }
    return String.format(Locale.ROOT, "%.1f points", attributed.largestLossTo(raw));
  }

  private static boolean whole(SuiteScore score) {
    return score.kernels().stream().allMatch(KernelScore::hasEnoughSamples);
  }

  private static SuiteScore view(Map<String, SuiteScore> views, String name) {
    return Objects.requireNonNull(views.get(name), name);
  }

  private static String percent(double value) {
    return String.format(Locale.ROOT, "%.1f%%", value);
  }
}
