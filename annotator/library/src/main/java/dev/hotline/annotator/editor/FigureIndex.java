package dev.hotline.annotator.editor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.locate.SourceMethod;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.CallTally.Invocation;
import dev.hotline.annotator.tally.Causes;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.OwnTally.OwnLine;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.stack.Frame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** All of a profile's sums by file, line and method, so that no question visits a sample. */
public final class FigureIndex {
  private final Map<SourceLine, Row> rows = new LinkedHashMap<>();
  private final Map<SourceMethod, MethodCost> methods = new LinkedHashMap<>();
  private final Map<SourceFile, List<Row>> rowsByFile;
  private final Map<SourceFile, List<MethodCost>> methodsByFile;
  private final Map<SourceLine, List<CallSite>> callSites;
  private final Map<SourceMethod, List<Invocation>> callsTo;
  private final Map<SourceMethod, List<Invocation>> callsFrom;

  /** A line, whose self includes the library time that it asked for if it is the user's own. */
  public record Row(OwnLine line, boolean own) {
    public LineCost cost() {
      return line.cost();
    }

    public SourceLine place() {
      return cost().sourceLine();
    }
  }

  public FigureIndex(
      Tally plain,
      Map<SourceLine, Causes> causes,
      OwnTally own,
      CallTally calls,
      Inlining inlining) {
    own.lines().forEach(line -> add(new Row(line, true)));
    for (LineCost line : plain.lines()) {
      Causes why = causes.getOrDefault(line.sourceLine(), new Causes());
      add(new Row(new OwnLine(line, why, Optional.empty()), false));
    }
    List<MethodCost> ownMethods = own.lines().isEmpty() ? List.of() : own.charged().methods();
    Stream.concat(ownMethods.stream(), plain.methods().stream())
        .forEach(it -> methods.putIfAbsent(it.sourceMethod(), it));
    this.rowsByFile =
        rows.values().stream()
            .collect(groupingBy(it -> it.cost().file(), LinkedHashMap::new, toList()));
    this.methodsByFile = methods.values().stream().collect(groupingBy(MethodCost::file));
    this.callSites = inlining.sites().stream().collect(groupingBy(it -> it.site().sourceLine()));
    List<Invocation> invocations = calls.invocations();
    this.callsTo = invocations.stream().collect(groupingBy(Invocation::to));
    this.callsFrom = invocations.stream().collect(groupingBy(it -> it.from().sourceMethod()));
  }

  private void add(Row row) {
    if (row.cost().line() != Frame.NO_LINE && row.cost().cost().total() > 0) {
      rows.putIfAbsent(row.place(), row);
    }
  }

  /** The user's own lines, hottest first, and then the others. */
  public Stream<Row> rows() {
    return rows.values().stream();
  }

  /** In the order of their first rows. */
  public List<SourceFile> files() {
    return List.copyOf(rowsByFile.keySet());
  }

  public List<Row> rowsIn(SourceFile file) {
    return rowsByFile.getOrDefault(file, List.of());
  }

  public List<MethodCost> methodsIn(SourceFile file) {
    return methodsByFile.getOrDefault(file, List.of());
  }

  public Optional<MethodCost> costOf(SourceMethod method) {
    return Optional.ofNullable(methods.get(method));
  }

  /** Hottest first, like the two lists below. */
  public List<CallSite> callSitesOn(SourceLine line) {
    return callSites.getOrDefault(line, List.of());
  }

  public List<Invocation> callsTo(SourceMethod method) {
    return callsTo.getOrDefault(method, List.of());
  }

  public List<Invocation> callsFrom(SourceMethod method) {
    return callsFrom.getOrDefault(method, List.of());
  }
}
