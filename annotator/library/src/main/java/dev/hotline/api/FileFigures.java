package dev.hotline.api;

import static java.util.Comparator.comparingInt;

import dev.hotline.annotator.editor.EditedFiles;
import dev.hotline.annotator.editor.FigureIndex;
import dev.hotline.annotator.editor.FigureIndex.Row;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.locate.SourceMethod;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Causes;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.MethodCost;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A profile's figures for the files that an editor shows, carried through its edits. Loading does
 * all the summing, and may take seconds. The other methods are quick, and any thread may call them.
 */
public final class FileFigures implements Closeable {
  private final Analysis analysis;
  private final FigureIndex index;
  private final EditedFiles files;
  private final Map<SourceLine, LineFigure.Shift> changes;
  private final List<Warning> warnings;

  /**
   * The figures of one text, each list in the order of its lines. Both are empty for a file that
   * was not sampled.
   *
   * @param lines each that was on a sampled stack and is still there, whether or not it matters
   */
  public record Sheet(List<LineFigure> lines, List<MethodFigure> methods) {
    /** The figure of a line of the text, counted from 1. */
    public Optional<LineFigure> at(int line) {
      return lines.stream().filter(it -> it.line() == line).findFirst();
    }

    /** The method that is declared on a line, or else the one that was sampled there or below. */
    public Optional<MethodFigure> methodAt(int line) {
      Optional<LineFigure> next = lines.stream().filter(it -> it.line() >= line).findFirst();
      String sampled = " " + next.map(LineFigure::method).orElse("") + "(";
      return methods.stream()
          .filter(
              it ->
                  it.spot().line() == line
                      || (it.spot().line() < line
                          && (" " + it.signature() + "(").contains(sampled)))
          .reduce((above, nearer) -> nearer.spot().line() > above.spot().line() ? nearer : above);
    }
  }

  private FileFigures(Analysis analysis, List<Path> profiles, List<Path> before)
      throws IOException {
    this.analysis = analysis;
    Tallies tallies = analysis.tallies;
    Charges charges = tallies.charges();
    analysis.query.progress.at("summing calls");
    this.index =
        new FigureIndex(
            tallies.tally(),
            Causes.byLine(charges),
            tallies.leading(),
            tallies.calls(),
            Inlining.of(charges));
    LineChanges compared = LineChanges.between(before, analysis, index);
    this.changes = compared.shifts();
    this.warnings =
        Stream.concat(analysis.warnings().stream(), compared.warnings().stream())
            .distinct()
            .toList();
    this.files =
        new EditedFiles(
            index.files(),
            analysis.decodedSources,
            tallies.tally().spans(),
            analysis.query.directory,
            recordedMillis(profiles));
  }

  /** Loads profiles, JFR recordings or directories of either, summed as one. */
  public static FileFigures load(Query query, List<Path> profiles) throws IOException {
    return load(query, profiles, List.of(), Optional.empty());
  }

  /**
   * The same with more.
   *
   * @param before earlier profiles to show each line's change against, or none
   * @param replaced the figures that these are to replace, which stay open. Their files and edits
   *     carry over, which matters where the profile is still being recorded.
   */
  public static FileFigures load(
      Query query, List<Path> profiles, List<Path> before, Optional<FileFigures> replaced)
      throws IOException {
    Analysis analysis = Analysis.open(query, profiles);
    try {
      // One event may be empty, and the editor still has to offer the others.
      if (analysis.events().size() == 1) {
        analysis.requireSamples();
      }
      FileFigures figures = new FileFigures(analysis, profiles, before);
      replaced.ifPresent(it -> it.handOver(figures.files));
      query.progress.at("reading sources");
      figures.index.rows().filter(Row::own).forEach(it -> figures.files.prepare(it.cost().file()));
      return figures;
    } catch (IOException | RuntimeException e) {
      analysis.close();
      throw e;
    }
  }

  private synchronized void handOver(EditedFiles next) {
    next.continueFrom(files);
  }

  /** A pprof may not say when it began, and then its file's date has to do. */
  private long recordedMillis(List<Path> profiles) {
    return analysis
        .tallies
        .charges()
        .overview()
        .startMillis()
        .orElseGet(() -> analysis.query.directory.resolve(profiles.get(0)).toFile().lastModified());
  }

  /** The event that its figures are of. */
  public String event() {
    return analysis.event();
  }

  /** All that its profiles have. {@link Query#eventIfAny} chooses another for the next load. */
  public List<String> events() {
    return analysis.events();
  }

  /** What the percentages are of, for the middle of a sentence, as {@code CPU time}. */
  public String measure() {
    return analysis.profile.event().measure();
  }

  /** The reasons to doubt the profile's figures, or their comparison. */
  public List<Warning> warnings() {
    return warnings;
  }

  /**
   * The figures of a file that an editor shows. From now on each {@link Spot} in that file is a
   * place in this text, saved or not.
   *
   * @param path for a source that is no file, such as a jar's entry, any path that ends in its name
   */
  public synchronized Sheet of(Path path, String text) {
    EditedFiles.Open open = files.edit(path, text);
    if (open.file().isEmpty() || open.lines().isEmpty()) {
      return new Sheet(List.of(), List.of());
    }
    SourceFile file = open.file().get();
    Figuring now = figuring().showing(file, path, open.lines().get());
    return new Sheet(
        inOrder(index.rowsIn(file).stream().map(now::of).toList(), LineFigure::spot),
        inOrder(index.methodsIn(file).stream().map(now::of).toList(), MethodFigure::spot));
  }

  private static <T> List<T> inOrder(List<T> figures, Function<T, Spot> spot) {
    return figures.stream()
        .filter(it -> spot.apply(it).line() > 0)
        .sorted(comparingInt(it -> spot.apply(it).line()))
        .toList();
  }

  /** Says that the editor has closed a file, so that what is saved counts again. */
  public synchronized void forget(Path path) {
    files.close(path);
  }

  /** The user's own lines that have a self, hottest first, and then those of the libraries. */
  public synchronized List<LineFigure> hottest(int own, int others) {
    Figuring now = figuring();
    return Stream.concat(rowsWithSelf(true).limit(own), rowsWithSelf(false).limit(others))
        .map(now::of)
        .toList();
  }

  private Stream<Row> rowsWithSelf(boolean own) {
    return index.rows().filter(it -> it.own() == own && it.cost().cost().self() > 0);
  }

  /** A line's first few callers, callees and inlining decisions. */
  public synchronized LineDetail detailOf(LineFigure line, int most) {
    Figuring now = figuring();
    return sourceFileOf(line.spot()).stream()
        .flatMap(file -> index.rowsIn(file).stream())
        .filter(row -> row.cost().line() == line.spot().recordedLine())
        .findFirst()
        .map(row -> now.detailOf(row, most))
        .orElse(new LineDetail(List.of(), List.of(), List.of(), Optional.empty()));
  }

  /** The method that has a {@linkplain MethodFigure#key key}, as it is now. */
  public synchronized Optional<MethodFigure> method(String key) {
    Figuring now = figuring();
    return index.files().stream()
        .filter(file -> key.startsWith(file.path()))
        .flatMap(file -> index.methodsIn(file).stream())
        .map(now::of)
        .filter(it -> it.key().equals(key))
        .findFirst();
  }

  /** The heaviest of the lines that called a method. */
  public synchronized List<MethodFigure.Arc> callersOf(MethodFigure method, int most) {
    Figuring now = figuring();
    return sourceMethodOf(method).stream()
        .flatMap(it -> index.callsTo(it).stream())
        .flatMap(call -> now.arcTo(call.from().sourceMethod(), call).stream())
        .limit(most)
        .toList();
  }

  /** The heaviest of the calls that a method made to other Java methods. */
  public synchronized List<MethodFigure.Arc> calleesOf(MethodFigure method, int most) {
    Figuring now = figuring();
    return sourceMethodOf(method).stream()
        .flatMap(it -> index.callsFrom(it).stream())
        .flatMap(call -> now.arcTo(call.to(), call).stream())
        .limit(most)
        .toList();
  }

  /**
   * A file that an editor can open at a spot, unless its source was not found.
   *
   * @param scratch the directory under which a source from an archive is written, read-only
   */
  public synchronized Optional<Path> fileOf(Spot spot, Path scratch) throws IOException {
    Optional<SourceFile> file = sourceFileOf(spot);
    return spot.path().isPresent() || file.isEmpty()
        ? spot.path()
        : files.unpack(file.get(), scratch);
  }

  private Optional<SourceFile> sourceFileOf(Spot spot) {
    return index.files().stream()
        .filter(it -> it.path().equals(spot.file()) && it.version().equals(spot.version()))
        .findFirst();
  }

  private Optional<SourceMethod> sourceMethodOf(MethodFigure method) {
    return sourceFileOf(method.spot()).stream()
        .flatMap(file -> index.methodsIn(file).stream())
        .filter(it -> Words.signature(it.method()).equals(method.signature()))
        .map(MethodCost::sourceMethod)
        .findFirst();
  }

  private Figuring figuring() {
    return new Figuring(analysis.tallies, index, files, changes);
  }

  @Override
  public synchronized void close() throws IOException {
    analysis.close();
  }
}
