package dev.hotline.api;

import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.check.LiveChecks;
import dev.hotline.annotator.check.ProgramCode;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.diagnostic.DiagnosticKind.Severity;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.read.BenchmarkNames;
import dev.hotline.annotator.read.InputNames;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.format.Event;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Glob;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Profiles, read and summed under a query. It keeps archives of sources open until it is closed,
 * and is for one thread at a time.
 */
public final class Analysis implements Closeable {
  final Query query;
  final String name;
  final Profile profile;
  final SourceFinder sources;
  final SourceFinder decodedSources;
  final boolean isLive;
  final Tallies tallies;
  final EventFamily family;
  private final boolean closesFamily;

  Analysis(EventFamily family, Profile read, SourceFinder sources, boolean closesFamily) {
    this.family = family;
    this.closesFamily = closesFamily;
    this.query = family.query;
    this.name = family.name;

    this.profile =
        Tallies.withoutIdle(query, read, sources)
            .plus(ProgramCode.checkMatch("--charge-to", query.chargeTo, read))
            .plus(
                ProgramCode.checkMatch("--own", query.own.stream().map(Glob::new).toList(), read));
    this.tallies = new Tallies(query, profile, sources);
    this.sources = tallies.sources();
    this.decodedSources = this.sources.decoding(query.encoding);
    this.isLive = family.isLive;
  }

  /** Opens Hotline profiles, JFR recordings or directories of either, summed as one. */
  public static Analysis open(Path... profiles) throws IOException {
    return open(new Query(), List.of(profiles));
  }

  /** The same under a query, which must not change while the analysis is in use. */
  public static Analysis open(Query query, List<Path> profiles) throws IOException {
    return ProfileLoader.open(query, profiles);
  }

  /** The names of the benchmarks in some profiles that a query selects, to open one at a time. */
  public static List<String> benchmarks(Query query, List<Path> profiles) throws IOException {
    return BenchmarkNames.in(InputNames.list(query.directory, profiles)).stream()
        .filter(query.benchmarks.orElse(name -> true))
        .toList();
  }

  /** The one benchmark that it is of, as {@code com.acme.Sort.quick:avgt:size=10}. */
  public Optional<String> benchmark() {
    List<String> names = profile.benchmarks();
    return names.stream().filter(it -> names.size() == 1 && !it.isEmpty()).findFirst();
  }

  /**
   * The work that the selected samples did, in all runs together, which is never 0. Where it was
   * recorded and does not go with these samples, the warnings say why.
   */
  public OptionalLong operations() {
    return profile.operations();
  }

  /** One of cpu, wall, alloc, lock and live. */
  public String event() {
    return profile.event().toString();
  }

  /** All the events of its input, in that order. */
  public List<String> events() {
    return family.events.stream().map(Event::toString).toList();
  }

  /**
   * The analysis of one of the {@link #events} under the same query. The first call for another
   * event reads the input again, for all the others. They close with the one that was opened.
   */
  public Analysis of(String event) throws IOException {
    return family.of(
        Event.named(event)
            .filter(family.events::contains)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        name
                            + " has no event '"
                            + event
                            + "'; use "
                            + Words.listed(events(), "or"))));
  }

  /** The analysis of a part of its profile, which closes with it. */
  Analysis of(Profile part) {
    return new Analysis(family, part, sources, false);
  }

  /** This analysis, or if it has no line, that of the first event which has one. */
  public Analysis orFirstWithLines() throws IOException {
    return is(Emptiness.NO_LINES)
        ? family.from(this).stream()
            .filter(it -> !it.is(Emptiness.NO_LINES))
            .findFirst()
            .orElse(this)
        : this;
  }

  /** What weights count: samples, nanoseconds or bytes. */
  public String unit() {
    return profile.unit().toString();
  }

  /** That of all the selected samples, whether or not their lines are listed. */
  public long weight() {
    return tallies.charges().overview().weight();
  }

  /** How long its recordings took together. */
  public Duration elapsed() {
    return Duration.ofNanos(tallies.charges().overview().elapsedNanos());
  }

  /** Whether it has nothing to show for this reason. */
  public boolean is(Emptiness emptiness) {
    return emptiness.holdsFor(profile);
  }

  /** Every listed line that is on a sampled stack, by its self, hottest first. */
  public List<Line> lines() {
    return tallies.tally().lines().stream().map(this::lineOf).toList();
  }

  /** The same for the user's own code, where a self includes the library time that it asked for. */
  public List<OwnLine> ownLines() {
    return tallies.own().lines().stream()
        .map(
            it -> {
              Map<String, Long> why = new LinkedHashMap<>();
              it.why().parts().forEach(part -> why.put(part.kind().key(), part.self()));
              return new OwnLine(
                  lineOf(it.cost()),
                  Collections.unmodifiableMap(why),
                  it.why().leading().map(CostKind::key),
                  it.callee().map(callee -> callee.method().qualifiedName()));
            })
        .toList();
  }

  private Line lineOf(LineCost line) {
    Overview overview = tallies.charges().overview();
    long self = line.cost().self();
    return new Line(
        line.file().path(),
        line.file().version(),
        line.line(),
        line.method().qualifiedName(),
        self,
        line.cost().total(),
        overview.percent(self),
        overview.errorPoints(self));
  }

  /** The lines from which this line's method was called on the way to it, heaviest first. */
  public List<Line.Call> callersOf(Line line) {
    return tallies.calls().callersOf(fileOf(line), line.number()).stream()
        .map(Analysis::callOf)
        .toList();
  }

  /** The methods, stubs and native functions that this line called, heaviest first. */
  public List<Line.Call> calleesOf(Line line) {
    return tallies.calls().calleesOf(fileOf(line), line.number()).stream()
        .map(Analysis::callOf)
        .toList();
  }

  private static Line.Call callOf(CallTally.Call call) {
    SourceFile file = call.routine().file();
    return new Line.Call(
        call.routine().method().qualifiedName(),
        file == null ? "" : file.path(),
        call.line(),
        call.weight());
  }

  private SourceFile fileOf(Line line) {
    return tallies
        .files()
        .map(FileCost::file)
        .filter(it -> it.path().equals(line.file()) && it.version().equals(line.version()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(line.file() + " is not in this analysis"));
  }

  /** The source of a line's file. Where it is not found, the warnings then say what to do. */
  public Optional<SourceText> sourceOf(Line line) {
    SourceFile file = fileOf(line);
    boolean stale =
        decodedSources.staleness(file, () -> tallies.tally().spans().in(file)).isPresent();
    return decodedSources
        .find(file)
        .map(it -> new SourceText(it.location(), it.file(), it.lines(), stale));
  }

  /** Those about the profile, and about the sources that {@link #sourceOf} was asked for. */
  public List<Warning> warnings() {
    return warningsWith(decodedSources);
  }

  /** Writes a report, in UTF-8 where it is text, and leaves the stream open. */
  public Report.Written write(Report report, OutputStream out) throws IOException {
    Rendering rendering = new Rendering(this, report);
    rendering.writeTo(out);
    return rendering.written(0);
  }

  /**
   * Writes a report to a file, whole or not at all, and never over a source or a profile. Annotated
   * source goes into a directory, with a file for each source.
   */
  public Report.Written write(Report report, Path target) throws IOException {
    Rendering rendering = new Rendering(this, report);
    query.progress.at("writing " + target);
    return rendering.written(rendering.writeTo(query.directory.resolve(target)));
  }

  /**
   * Writes why one line is slow, as {@code hotline why} does, with its share of each event, and
   * returns the warnings on that.
   *
   * @param file its name, or as much of its path as tells it from the others
   */
  public List<Warning> explain(String file, int line, Writer out) throws IOException {
    Analysis shown = LineLookup.explain(this, file, line, out);
    return shown.warningsWith(shown.sources);
  }

  /** Those about the figures, and about the sources that a finder was asked for. */
  List<Warning> warningsWith(SourceFinder finder) {
    return warningsOf(
        Stream.concat(
                tallies.tally().overview().diagnostics().stream(), finder.diagnostics().stream())
            .toList(),
        false);
  }

  /** Takes whether the view is a listing. Any other can do without a library's source. */
  List<Warning> warningsOf(List<Diagnostic> found, boolean isListing) {
    return Warning.of(
        found.stream()
            .map(it -> it.kind() == DiagnosticKind.NO_SOURCE ? rankMissing(it, isListing) : it)
            .toList());
  }

  private Diagnostic rankMissing(Diagnostic missing, boolean isListing) {
    // No repository has the sources of the user's own jar.
    return tallies.own().hasFileIn(missing)
        ? missing.without("artifact", "jar").at(isListing ? Severity.HIGH : Severity.MEDIUM)
        : missing.at(isListing ? Severity.MEDIUM : Severity.LOW);
  }

  Disassembler disassembler() {
    return new Disassembler(profile, query.raw);
  }

  boolean hasSamples() {
    return !profile.samples().isEmpty() || !profile.counted().methods().isEmpty();
  }

  /** Fails, with the cause and the remedy, if it has neither samples nor counts. */
  void requireSamples() throws IOException {
    if (hasSamples()) {
      return;
    } else if (!profile.sampledRecordings().isEmpty()) {
      throw new ExplainedException(
          "no sample of " + name + " passes --thread, --from and --to; widen them");
    }
    Diagnostic why = profile.diagnostics().stream().findFirst().orElse(nothingSampled());
    throw new ExplainedException(
        name
            + " has no "
            + (profile.event() == Event.CPU ? "CPU" : event())
            + " samples: "
            + DiagnosticText.of(why)
            + (family.events.size() > 1
                ? "; --event chooses among " + Words.listed(events(), "and")
                : ""));
  }

  private Diagnostic nothingSampled() {
    if (profile.event() == Event.LIVE) {
      return LiveChecks.whyNone(profile);
    }
    return Diagnostic.of(
        switch (profile.event()) {
          case CPU, WALL -> DiagnosticKind.NO_SAMPLES;
          case ALLOC, LIVE -> DiagnosticKind.NO_ALLOCATIONS;
          case LOCK -> DiagnosticKind.NO_WAITS;
        });
  }

  /**
   * What to tell the user where no line has samples. For allocation and locks it may be good news.
   */
  public Warning whyNoLines() {
    return Warning.of(List.of(nothingSampled())).get(0);
  }

  @Override
  public void close() throws IOException {
    if (closesFamily) {
      family.close();
    }
  }
}
