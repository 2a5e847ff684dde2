package dev.hotline.api;

import dev.hotline.annotator.editor.EditedFiles;
import dev.hotline.annotator.editor.FigureIndex;
import dev.hotline.annotator.editor.FigureIndex.Row;
import dev.hotline.annotator.editor.LinesNow;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.locate.SourceMethod;
import dev.hotline.annotator.profile.MovedLine;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.render.CallWords;
import dev.hotline.annotator.render.CauseWords;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Overview;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the records of one answer of {@link FileFigures}, reading each file at most once. */
final class Figuring {
  // The least percentage of each heat.
  private static final List<Double> HEATS = List.of(0.5, 2.0, 5.0, 15.0);

  private final Tallies tallies;
  private final Overview overview;
  private final FigureIndex index;
  private final EditedFiles files;
  private final Map<SourceLine, LineFigure.Shift> changes;
  private final Map<SourceFile, Shown> shown = new HashMap<>();

  private record Shown(Optional<Path> path, Optional<LinesNow> lines) {}

  Figuring(
      Tallies tallies,
      FigureIndex index,
      EditedFiles files,
      Map<SourceLine, LineFigure.Shift> changes) {
    this.tallies = tallies;
    this.overview = tallies.charges().overview();
    this.index = index;
    this.files = files;
    this.changes = changes;
  }

  Figuring showing(SourceFile file, Path path, LinesNow lines) {
    shown.put(file, new Shown(Optional.of(path), Optional.of(lines)));
    return this;
  }

  private Shown shown(SourceFile file) {
    return shown.computeIfAbsent(file, it -> new Shown(files.pathOf(it), files.linesOf(it)));
  }

  /** With no source to show otherwise, a line is where it was. */
  private Optional<MovedLine> whereIs(SourceFile file, int line) {
    Optional<LinesNow> lines = shown(file).lines();
    return lines.isPresent() ? lines.get().of(line) : Optional.of(new MovedLine(line, false));
  }

  private boolean isOutdated(LineCost line) {
    return whereIs(line.file(), line.line()).map(MovedLine::edited).orElse(true);
  }

  private Spot spotOf(SourceFile file, int line) {
    return spotOf(file, whereIs(file, line).map(MovedLine::number).orElse(0), line);
  }

  private Spot spotOf(SourceFile file, int now, int recorded) {
    return new Spot(file.path(), file.version(), shown(file).path(), now, recorded);
  }

  LineFigure of(Row row) {
    LineCost line = row.cost();
    long self = line.cost().self();
    return new LineFigure(
        spotOf(line.file(), line.line()),
        line.method().qualifiedName(),
        row.own(),
        overview.percent(self),
        overview.errorPoints(self),
        overview.percent(line.cost().total()),
        overview.unit() == Unit.SAMPLES ? Words.counted(self, "sample") : overview.amount(self),
        CauseWords.of(row.line(), overview.event()),
        heatOf(self),
        isOutdated(line),
        Optional.ofNullable(changes.get(row.place())));
  }

  /** A share that is no larger than its error may be chance. */
  private int heatOf(long weight) {
    double percent = overview.percent(weight);
    return percent > overview.errorPoints(weight)
        ? (int) HEATS.stream().filter(least -> percent >= least).count()
        : 0;
  }

  MethodFigure of(MethodCost method) {
    SourceFile file = method.file();
    List<LineCost> lines =
        index.rowsIn(file).stream()
            .map(Row::cost)
            .filter(it -> it.method().equals(method.method()))
            .toList();
    int now =
        Stream.concat(Stream.of(method.firstLine()), lines.stream().map(LineCost::line).sorted())
            .flatMap(line -> whereIs(file, line).stream())
            .findFirst()
            .map(line -> declarationOf(method, line.number()))
            .orElse(0);
    return new MethodFigure(
        spotOf(file, now, method.firstLine()),
        CauseWords.nameOf(method.method()),
        Words.signature(method.method()),
        overview.percent(method.cost().self()),
        overview.percent(method.cost().total()),
        heatOf(method.cost().total()) > 0,
        lines.stream().anyMatch(this::isOutdated));
  }

  private int declarationOf(MethodCost method, int line) {
    return shown(method.file())
        .lines()
        .map(it -> it.text().declarations().lineOf(method.method(), line))
        .orElse(line);
  }

  Optional<MethodFigure.Arc> arcTo(SourceMethod other, CallTally.Invocation call) {
    return index
        .costOf(other)
        .map(
            it ->
                new MethodFigure.Arc(
                    of(it),
                    spotOf(call.from().file(), call.from().line()),
                    overview.percent(call.weight())));
  }

  LineDetail detailOf(Row row, int most) {
    SourceLine line = row.place();
    return new LineDetail(
        linksOf(tallies.calls().callersOf(line.file(), line.number()), most),
        linksOf(tallies.calls().calleesOf(line.file(), line.number()), most),
        index.callSitesOn(line).stream().limit(most).map(CallWords::of).toList(),
        row.line()
            .why()
            .leading()
            .filter(it -> overview.event().isTimed())
            .flatMap(CauseWords::adviceOn));
  }

  private List<LineDetail.Link> linksOf(List<CallTally.Call> calls, int most) {
    return calls.stream()
        .limit(most)
        .map(
            call ->
                new LineDetail.Link(
                    CauseWords.nameOf(call.routine().method()),
                    Optional.ofNullable(call.routine().file()).map(it -> spotOf(it, call.line())),
                    overview.percent(call.weight())))
        .toList();
  }
}
