package dev.hotline.bench.libraries;

import dev.hotline.bench.harness.HotlineCli;
import dev.hotline.bench.harness.MarkdownTable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** The scores of the libraries on one JDK, as Markdown for the manual. */
final class RealReport {
  private static final String UNSCORED = "too few";
  private static final int NAMED_MISTAKES = 3;

  private final String heading;
  private final Map<RealLibrary, Check> neverRan = new EnumMap<>(RealLibrary.class);
  private final Map<RealLibrary, Check> planted = new EnumMap<>(RealLibrary.class);

  /** One profile under one check, both through attribution and as the JVM gave it. */
  record Check(Mistakes attributed, Mistakes raw) {

    private boolean isScored() {
      return attributed.hasEnoughSamples();
    }
  }

  RealReport(String jdkVersion) {
    heading = "## JDK " + jdkVersion + "\n\nThe share of samples that fail each check.\n";
  }

  void add(RealLibrary library, Check neverRanCheck, Check plantedCheck) {
    neverRan.put(library, neverRanCheck);
    planted.put(library, plantedCheck);
  }

  String render() {
    List<String> parts = new ArrayList<>(List.of(heading));
    for (boolean heldOut : new boolean[] {false, true}) {
      List<RealLibrary> group =
          neverRan.keySet().stream().filter(library -> library.heldOut == heldOut).toList();
      if (!group.isEmpty()) {
        parts.add(table(heldOut ? "Held out" : "Tuned on", group));
      }
    }
    if (!neverRan.values().stream().allMatch(Check::isScored)
        || !planted.values().stream().allMatch(Check::isScored)) {
      parts.add(
          "A check with under "
              + Mistakes.FEWEST_SAMPLES
              + " samples has too few to score, and the mean and worst leave it out."
              + " Record it anew with more `--seconds`.\n");
    }
    String mistakes = commonest("never ran", neverRan) + commonest("planted", planted);
    if (!mistakes.isEmpty()) {
      parts.add("The commonest mistakes in the libraries tuned on:\n\n" + mistakes);
    }
    return String.join("\n", parts);
  }

  private String table(String title, List<RealLibrary> group) {
    MarkdownTable table =
        new MarkdownTable(
            title,
            List.of("Never ran", HotlineCli.RAW, "Samples", "Planted", HotlineCli.RAW, "Samples"));
    for (RealLibrary library : group) {
      List<String> cells = new ArrayList<>();
      for (Map<RealLibrary, Check> checks : List.of(neverRan, planted)) {
        Check check = Objects.requireNonNull(checks.get(library));
        cells.add(check.isScored() ? percent(check.attributed.percent()) : UNSCORED);
        cells.add(check.isScored() ? percent(check.raw.percent()) : UNSCORED);
        cells.add(Long.toString(check.attributed.samples()));
      }
      table.row("`" + library.id() + "`", cells);
    }
    table.row("Mean", summary(group, DoubleStream::average));
    table.row("Worst", summary(group, DoubleStream::max));
    return table.toString();
  }

  private List<String> summary(List<RealLibrary> group, Function<DoubleStream, OptionalDouble> of) {
    List<String> cells = new ArrayList<>();
    for (Map<RealLibrary, Check> checks : List.of(neverRan, planted)) {
      List<Check> scored =
          group.stream()
              .map(library -> Objects.requireNonNull(checks.get(library)))
              .filter(Check::isScored)
              .toList();
      cells.add(percent(of.apply(scored.stream().mapToDouble(it -> it.attributed.percent()))));
      cells.add(percent(of.apply(scored.stream().mapToDouble(it -> it.raw.percent()))));
      cells.add("");
    }
    return cells;
  }

  private static String commonest(String name, Map<RealLibrary, Check> checks) {
    StringBuilder list = new StringBuilder();
    checks.forEach(
        (library, check) -> {
          String mistakes = String.join(", ", check.attributed.commonest(NAMED_MISTAKES));
          if (!library.heldOut && !mistakes.isEmpty()) {
            list.append("- `" + library.id() + "`, " + name + ": " + mistakes + "\n");
          }
        });
    return list.toString();
  }

  private static String percent(OptionalDouble value) {
    return value.isPresent() ? percent(value.getAsDouble()) : UNSCORED;
  }

  private static String percent(double value) {
    return MarkdownTable.figure("%.2f%%", value);
  }
}
