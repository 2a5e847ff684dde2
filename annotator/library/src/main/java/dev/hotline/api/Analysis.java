package dev.hotline.api;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.check.ProgramCode;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.View;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  private final List<Glob> chargeTo;
  private final View view;
  private @Nullable Charges unlisted;
  private @Nullable Charges charges;
  private @Nullable Tally tally;
  private @Nullable CallTally calls;
  private @Nullable OwnFrames ownFrames;
  private @Nullable Charges ownCharges;
  private @Nullable OwnTally own;

  Analysis(Query query, String name, Profile read, SourceFinder sources, boolean isLive) {
    this.query = query;
    this.name = name;
    this.chargeTo = query.chargeTo;
    this.profile =
        read.plus(ProgramCode.checkMatch("--charge-to", chargeTo, read))
            .plus(
                ProgramCode.checkMatch("--own", query.own.stream().map(Glob::new).toList(), read));
    this.sources = sources.fitting(file -> unlisted().sites().spans().in(file));
    this.decodedSources = this.sources.decoding(query.encoding);
    this.isLive = isLive;
    this.view = query.view(this.sources);
  }

  /** Opens Hotline profiles, JFR recordings or directories of either, summed as one. */
  public static Analysis open(Path... profiles) throws IOException {
    return open(new Query(), List.of(profiles));
  }

  /** The same under a query, which must not change while the analysis is in use. */
  public static Analysis open(Query query, List<Path> profiles) throws IOException {
    Profile profile = ProfileLoader.load(query, profiles);
    query.progress.at("summing samples");
    String name = profiles.stream().map(Path::toString).collect(joining(","));
    return new Analysis(query, name, profile, query.sourcesOf(profile), false);
  }

  Charges charges() {
    if (charges == null) {
      charges = unlisted().listing(view);
    }
    return charges;
  }

  /** Apart from the view, whose filters look for sources. */
  private Charges unlisted() {
    if (unlisted == null) {
      unlisted = new Charges(profile, chargeTo);
    }
    return unlisted;
  }

  Tally tally() {
    if (tally == null) {
      tally = Tally.of(charges());
    }
    return tally;
  }

  OwnFrames ownFrames() {
    if (ownFrames == null) {
      Sites sites = charges().sites();
      OwnCode code =
          query.own.isEmpty()
              ? OwnCode.find(profile, sites, sources)
              : OwnCode.matching(query.own, profile, sites);
      ownFrames = new OwnFrames(code, sites);
    }
    return ownFrames;
  }

  Charges ownCharges() {
    if (ownCharges == null) {
      ownCharges = OwnTally.chargesOf(charges(), ownFrames());
    }
    return ownCharges;
  }

  OwnTally own() {
    if (own == null) {
      own = OwnTally.of(charges(), ownCharges(), ownFrames());
    }
    return own;
  }

  CallTally calls() {
    if (calls == null) {
      calls = new CallTally(charges());
    }
    return calls;
  }

  /** One of cpu, wall, alloc and lock. */
  public String event() {
    return profile.event().toString();
  }

  /** What weights count: samples, nanoseconds or bytes. */
  public String unit() {
    return profile.unit().toString();
  }

  /** That of all the selected samples, whether or not their lines are listed. */
  public long weight() {
    return charges().overview().weight();
  }

  /** How long its recordings took together. */
  public Duration elapsed() {
    return Duration.ofNanos(charges().overview().elapsedNanos());
  }

  /** Whether it has nothing to show for this reason. */
  public boolean is(Emptiness emptiness) {
    return emptiness.holdsFor(profile);
  }

  /** Every listed line that is on a sampled stack, by its self, hottest first. */
  public List<Line> lines() {
    return tally().lines().stream().map(this::lineOf).toList();
  }

  /** The same for the user's own code, where a self includes the library time that it asked for. */
  public List<OwnLine> ownLines() {
    return own().lines().stream()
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
    Overview overview = charges().overview();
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
    return calls().callersOf(fileOf(line), line.number()).stream().map(Analysis::callOf).toList();
  }

  /** The methods, stubs and native functions that this line called, heaviest first. */
  public List<Line.Call> calleesOf(Line line) {
    return calls().calleesOf(fileOf(line), line.number()).stream().map(Analysis::callOf).toList();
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
    return Stream.of(tally(), own().charged())
        .flatMap(it -> it.files().stream())
        .map(FileCost::file)
        .filter(it -> it.path().equals(line.file()) && it.version().equals(line.version()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(line.file() + " is not in this analysis"));
  }

  /** The source of a line's file. Where it is not found, the warnings then say what to do. */
  public Optional<SourceText> sourceOf(Line line) {
    SourceFile file = fileOf(line);
    boolean stale = decodedSources.staleness(file, () -> tally().spans().in(file)).isPresent();
    return decodedSources
        .find(file)
        .map(it -> new SourceText(it.location(), it.file(), it.lines(), stale));
  }

  /** Those about the profile, and about the sources that {@link #sourceOf} was asked for. */
  public List<Warning> warnings() {
    return Warning.of(
        Stream.concat(
                tally().overview().diagnostics().stream(), decodedSources.diagnostics().stream())
            .toList());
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
   * Writes why one line is slow, as {@code hotline why} does, and returns the warnings on that.
   *
   * @param file its name, or as much of its path as tells it from the others
   */
  public List<Warning> explain(String file, int line, Writer out) throws IOException {
    requireSamples();
    new LineLookup(this).explain(file, line, out);
    return Warning.of(
        Stream.concat(tally().overview().diagnostics().stream(), sources.diagnostics().stream())
            .toList());
  }

  /** Fails, with the cause and the remedy, if it has neither samples nor counts. */
  void requireSamples() throws IOException {
    if (!profile.samples().isEmpty() || !profile.counted().methods().isEmpty()) {
      return;
    } else if (profile.recordings().stream().anyMatch(recording -> recording.samples() > 0)) {
      throw new ExplainedException(
          "no sample of " + name + " passes --thread, --from and --to; widen them");
    }
    Diagnostic why = profile.diagnostics().stream().findFirst().orElse(nothingSampled());
    throw new ExplainedException(
        name
            + " has no "
            + (profile.event() == Event.CPU ? "CPU" : event())
            + " samples: "
            + DiagnosticText.of(why));
  }

  private Diagnostic nothingSampled() {
    return Diagnostic.of(
        switch (profile.event()) {
          case CPU, WALL -> DiagnosticKind.NO_SAMPLES;
          case ALLOC -> DiagnosticKind.NO_ALLOCATIONS;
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
    if (!isLive) {
      sources.close();
    }
  }
}
