package dev.hotline.annotator.tally;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.hotline.annotator.profile.MethodLines;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A profile summed up. Each list is hottest first, and the selves of {@code lines} and {@code
 * other} add up to the overview's weight.
 */
public record Tally(
    Overview overview,
    List<LineCost> lines,
    List<MethodCost> methods,
    List<FileCost> files,
    List<OtherCost> other) {

  private record Line(SourceFile file, int number) {}

  private record MethodIn(SourceFile file, Method method) {}

  public static Tally of(Profile profile, View view) {
    MethodLines methodLines = new MethodLines(profile.recordings());
    Charges charges = new Charges(profile, new Sites(profile, methodLines), view);
    Summation sums = new Summation(profile, charges);
    Map<Site, Cost> sites = sums.by(site -> site);
    List<LineCost> lines = linesOf(sums, sites);
    List<MethodCost> methods = methodsOf(sums, sites, methodLines);
    return new Tally(
        Overview.of(profile),
        lines,
        methods,
        filesOf(sums, lines, methods),
        otherOf(profile, charges));
  }

  private static List<LineCost> linesOf(Summation sums, Map<Site, Cost> sites) {
    Map<Line, Method> hottest = new HashMap<>();
    sites.entrySet().stream()
        .sorted(
            Map.Entry.<Site, Cost>comparingByValue(Cost.HOTTEST_FIRST)
                .thenComparing(site -> site.getKey().method().name()))
        .map(Map.Entry::getKey)
        .forEach(site -> hottest.putIfAbsent(new Line(site.file(), site.line()), site.method()));
    Map<Line, Cost> costs = sums.by(site -> new Line(site.file(), site.line()));
    return hottest.entrySet().stream()
        .map(
            line ->
                new LineCost(
                    line.getKey().file(),
                    line.getKey().number(),
                    line.getValue(),
                    costs.getOrDefault(line.getKey(), Cost.NONE)))
        .sorted(
            comparing(LineCost::cost, Cost.HOTTEST_FIRST)
                .thenComparing(line -> line.file().path())
                .thenComparingInt(LineCost::line))
        .toList();
  }

  private static List<MethodCost> methodsOf(
      Summation sums, Map<Site, Cost> sites, MethodLines methodLines) {
    Map<MethodIn, Integer> lowestLines = new HashMap<>();
    for (Site site : sites.keySet()) {
      if (site.line() != Frame.NO_LINE) {
        lowestLines.merge(new MethodIn(site.file(), site.method()), site.line(), Math::min);
      }
    }
    return sums.by(site -> new MethodIn(site.file(), site.method())).entrySet().stream()
        .map(
            entry -> {
              MethodIn in = entry.getKey();
              int first = firstLineOf(in.method(), lowestLines.getOrDefault(in, 0), methodLines);
              return new MethodCost(in.file(), in.method(), first, entry.getValue());
            })
        .sorted(
            comparing(MethodCost::cost, Cost.HOTTEST_FIRST)
                .thenComparing(method -> method.method().toString()))
        .toList();
  }

  /**
   * Any line leads to a named method's declaration. A lambda has none, and a constructor has lines
   * among the fields, so only for those is it worth parsing the class file.
   */
  private static int firstLineOf(Method method, int lowestSampled, MethodLines methodLines) {
    boolean named = !method.name().startsWith("<") && !method.name().contains("$");
    return named && lowestSampled != Frame.NO_LINE
        ? lowestSampled
        : methodLines.of(method).stream().findFirst().orElse(lowestSampled);
  }

  private static List<FileCost> filesOf(
      Summation sums, List<LineCost> lines, List<MethodCost> methods) {
    Map<SourceFile, List<LineCost>> linesIn = lines.stream().collect(groupingBy(LineCost::file));
    Map<SourceFile, List<MethodCost>> methodsIn =
        methods.stream().collect(groupingBy(MethodCost::file));
    return sums.by(Site::file).entrySet().stream()
        .map(
            file ->
                new FileCost(
                    file.getKey(),
                    file.getValue(),
                    List.copyOf(linesIn.getOrDefault(file.getKey(), List.of())),
                    List.copyOf(methodsIn.getOrDefault(file.getKey(), List.of()))))
        .sorted(
            comparing(FileCost::cost, Cost.HOTTEST_FIRST).thenComparing(file -> file.file().path()))
        .toList();
  }

  private static List<OtherCost> otherOf(Profile profile, Charges charges) {
    Map<String, Long> rows = new TreeMap<>();
    for (Sample sample : profile.samples()) {
      String row = charges.otherRow(sample);
      if (row != null) {
        rows.merge(row, sample.weight(), Long::sum);
      }
    }
    return rows.entrySet().stream()
        .map(row -> new OtherCost(row.getKey(), row.getValue()))
        .sorted(Comparator.comparingLong(OtherCost::self).reversed())
        .toList();
  }

  /** The hottest lines that have a self. */
  public List<LineCost> hottestLines(int most) {
    return lines.stream().takeWhile(line -> line.cost().self() > 0).limit(most).toList();
  }
}
