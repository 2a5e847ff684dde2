package dev.hotline.bench;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** The scores of the libraries on one JDK, as Markdown for the manual. */
final class RealReport {
  private static final String UNSCORED = "too few";
  private static final int NAMED_MISTAKES = 3;

  private final String heading;
  private final Map<Library, Check> neverRan = new EnumMap<>(Library.class);
  private final Map<Library, Check> planted = new EnumMap<>(Library.class);

  /** One profile under one check, both through attribution and as the JVM gave it. */
  static final class Check {
    private final Mistakes attributed;
    private final Mistakes raw;

    Check(Mistakes attributed, Mistakes raw) {
      this.attributed = attributed;
      this.raw = raw;
    }

    private boolean isScored() {
      return attributed.hasEnoughSamples();
    }
  }

  RealReport(String jdkVersion) {
    heading = "## JDK " + jdkVersion + "\n\nThe share of samples that fail each check.\n";
  }

  void add(Library library, Check neverRanCheck, Check plantedCheck) {
    neverRan.put(library, neverRanCheck);
    planted.put(library, plantedCheck);
  }

  String render() {
    List<String> parts = new ArrayList<>(List.of(heading));
    for (boolean heldOut : new boolean[] {false, true}) {
      List<Library> group =
          neverRan.keySet().stream()
              .filter(library -> library.heldOut == heldOut)
              .collect(Collectors.toList());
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

  private String table(String title, List<Library> group) {
    MarkdownTable table =
        new MarkdownTable(
            title, List.of("Never ran", Hotline.RAW, "Samples", "Planted", Hotline.RAW, "Samples"));
    for (Library library : group) {
      List<String> cells = new ArrayList<>();
      for (Map<Library, Check> checks : List.of(neverRan, planted)) {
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

  private List<String> summary(List<Library> group, Function<DoubleStream, OptionalDouble> of) {
    List<String> cells = new ArrayList<>();
    for (Map<Library, Check> checks : List.of(neverRan, planted)) {
      List<Check> scored =
          group.stream()
              .map(library -> Objects.requireNonNull(checks.get(library)))
              .filter(Check::isScored)
              .collect(Collectors.toList());
      cells.add(percent(of.apply(scored.stream().mapToDouble(it -> it.attributed.percent()))));
      cells.add(percent(of.apply(scored.stream().mapToDouble(it -> it.raw.percent()))));
      cells.add("");
    }
    return cells;
  }

  private static String commonest(String name, Map<Library, Check> checks) {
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
