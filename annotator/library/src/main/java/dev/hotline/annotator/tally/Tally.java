package dev.hotline.annotator.tally;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.locate.SourceMethod;
import dev.hotline.annotator.locate.Spans;
import dev.hotline.annotator.own.Libraries;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A profile summed up. Each list is hottest first, and the selves of {@code lines} and {@code
 * other} add up to the overview's weight.
 */
public record Tally(
    Overview overview,
    List<LineCost> lines,
    List<MethodCost> methods,
    List<FileCost> files,
    List<OtherCost> other,
    Executions executions,
    Spans spans,
    SortKey order) {
  private static final Comparator<SourceFile> BY_NAME =
      comparing(SourceFile::path).thenComparing(SourceFile::version);

  public static Tally of(Charges charges) {
    Sites sites = charges.sites();
    View view = charges.view();
    Map<Site, Cost> costs = charges.by(site -> site);
    Executions executions = new Executions(charges.profile(), sites, view);
    List<LineCost> lines = withCounted(linesOf(charges, costs), executions, view);
    List<MethodCost> methods = methodsOf(charges, costs, sites.spans());
    List<FileCost> files = filesOf(charges, lines, methods, sites);
    return new Tally(
        charges.overview().plus(withoutLines(files)),
        lines,
        methods,
        files,
        otherOf(charges),
        executions,
        sites.spans(),
        view.order());
  }

  private static List<LineCost> linesOf(Charges charges, Map<Site, Cost> sites) {
    Map<SourceLine, Method> hottest = new HashMap<>();
    sites.entrySet().stream()
        .sorted(
            Map.Entry.<Site, Cost>comparingByValue(Cost.HOTTEST_FIRST)
                .thenComparing(site -> site.getKey().method().name()))
        .map(Map.Entry::getKey)
        .forEach(site -> hottest.putIfAbsent(site.sourceLine(), site.method()));
    Map<SourceLine, Cost> costs = charges.by(Site::sourceLine);
    return hottest.entrySet().stream()
        .map(
            line ->
                new LineCost(
                    line.getKey().file(),
                    line.getKey().number(),
                    line.getValue(),
                    costs.getOrDefault(line.getKey(), Cost.NONE)))
        .sorted(
            comparing(LineCost::cost, charges.view().order().largestFirst())
                .thenComparing(LineCost::file, BY_NAME)
                .thenComparingInt(LineCost::line))
        .toList();
  }

  /** Adds the counted lines that have no samples. A threshold leaves out their files too. */
  private static List<LineCost> withCounted(
      List<LineCost> sampled, Executions executions, View view) {
    Set<SourceLine> listed = new HashSet<>();
    Set<SourceFile> files = new HashSet<>();
    for (LineCost line : executions.isEmpty() ? List.<LineCost>of() : sampled) {
      listed.add(line.sourceLine());
      files.add(line.file());
    }
    Stream<LineCost> counted =
        executions.lines().stream()
            .map(Executions.Count::site)
            .filter(site -> !listed.contains(site.sourceLine()))
            .filter(site -> view.thresholdPercent() == 0 || files.contains(site.file()))
            .map(LineCost::unsampled);
    return Stream.concat(sampled.stream(), counted).toList();
  }

  private static List<MethodCost> methodsOf(Charges charges, Map<Site, Cost> sites, Spans spans) {
    Map<SourceMethod, Integer> lowestLines = new HashMap<>();
    for (Site site : sites.keySet()) {
      if (site.line() != Frame.NO_LINE) {
        lowestLines.merge(site.sourceMethod(), site.line(), Math::min);
      }
    }
    return charges.by(Site::sourceMethod).entrySet().stream()
        .map(
            entry -> {
              SourceMethod in = entry.getKey();
              int first = firstLineOf(in, lowestLines.getOrDefault(in, 0), spans);
              return new MethodCost(in.file(), in.method(), first, entry.getValue());
            })
        .sorted(
            comparing(MethodCost::cost, charges.view().order().largestFirst())
                .thenComparing(method -> method.method().toString())
                .thenComparing(MethodCost::file, BY_NAME))
        .toList();
  }

  /**
   * Any line leads to a named method's declaration. A lambda has none, and a constructor has lines
   * among the fields, so only for those is it worth parsing the class file.
   */
  private static int firstLineOf(SourceMethod in, int lowestSampled, Spans spans) {
    boolean named = !in.method().name().startsWith("<") && !in.method().name().contains("$");
    return named && lowestSampled != Frame.NO_LINE
        ? lowestSampled
        : spans.of(in.file(), in.method()).lines().stream().findFirst().orElse(lowestSampled);
  }

  private static List<FileCost> filesOf(
      Charges charges, List<LineCost> lines, List<MethodCost> methods, Sites sites) {
    Map<SourceFile, List<LineCost>> linesIn = lines.stream().collect(groupingBy(LineCost::file));
    Map<SourceFile, List<MethodCost>> methodsIn =
        methods.stream().collect(groupingBy(MethodCost::file));
    Map<SourceFile, Cost> costs = new HashMap<>(charges.by(Site::file));
    linesIn.keySet().forEach(file -> costs.putIfAbsent(file, Cost.NONE));
    return costs.entrySet().stream()
        .map(
            file -> {
              List<MethodCost> own = List.copyOf(methodsIn.getOrDefault(file.getKey(), List.of()));
              return new FileCost(
                  file.getKey(),
                  file.getValue(),
                  List.copyOf(linesIn.getOrDefault(file.getKey(), List.of())),
                  own,
                  own.stream().anyMatch(method -> isStripped(method, sites)));
            })
        .sorted(
            comparing(FileCost::cost, charges.view().order().largestFirst())
                .thenComparing(FileCost::file, BY_NAME))
        .toList();
  }

  private static boolean isStripped(MethodCost method, Sites sites) {
    return method.cost().self() > 0
        && method.firstLine() == Frame.NO_LINE
        && !Libraries.isGenerated(method.method().className())
        && sites.spans().isStripped(method.file(), method.method());
  }

  private static List<Diagnostic> withoutLines(List<FileCost> files) {
    List<String> stripped =
        files.stream()
            .filter(FileCost::stripped)
            // The remedy is for those who compile it.
            .filter(it -> !Libraries.isForeign(it.file()))
            .map(it -> it.file().path())
            .toList();
    return stripped.isEmpty()
        ? List.of()
        : List.of(Diagnostic.of(DiagnosticKind.NO_LINE_NUMBERS).with("files", stripped));
  }

  private static List<OtherCost> otherOf(Charges charges) {
    Map<String, Long> rows = new TreeMap<>();
    for (Sample sample : charges.profile().samples()) {
      String row = charges.otherRow(sample);
      if (row != null) {
        rows.merge(row, sample.weight(), Long::sum);
      }
    }
    return OtherCost.largestFirst(rows);
  }

  /** The first lines that have anything of what they are sorted by. */
  public List<LineCost> hottestLines(int most) {
    return lines.stream().takeWhile(line -> order.of(line.cost()) > 0).limit(most).toList();
  }
}
