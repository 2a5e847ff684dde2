package dev.hotline.annotator.source;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Footprint;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.Run;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds source files, and keeps account of those that it could not find. */
public final class SourceFinder implements Closeable {

  private final Path workingDirectory;
  private final Places places;
  private final List<String> baseDirs;
  private final Predicate<Source> isOurListing;
  private final Optional<Decoding> decoding;
  private final List<Run> runs;
  private final Function<SourceFile, Footprint> footprints;
  private final CopyRanking ranking;
  private final Map<SourceFile, Optional<Source>> found = new HashMap<>();
  private final Map<SourceFile, Optional<String>> stale = new HashMap<>();
  private final Map<Diagnostic, Set<String>> missingByAdvice = new LinkedHashMap<>();
  private final Set<Diagnostic> problems = new LinkedHashSet<>();

  /**
   * Makes a finder for the files of some recordings.
   *
   * @param baseDirs prefixes to strip from a file's path before looking
   * @param isOurListing tells annotated copies, which may lie among the sources, from the real ones
   */
  public SourceFinder(
      Path workingDirectory,
      List<Path> searchDirs,
      List<String> baseDirs,
      List<Run> runs,
      Predicate<Source> isOurListing) {
    this.workingDirectory = workingDirectory;
    this.places = new Places(workingDirectory, searchDirs, runs);
    this.baseDirs = baseDirs;
    this.isOurListing = isOurListing;
    this.decoding = Optional.empty();
    this.runs = runs;
    this.ranking = new CopyRanking(runs, problems::add);
    this.footprints = file -> Footprint.NONE;
    searchDirs.stream()
        .filter(it -> !Files.exists(workingDirectory.resolve(it)))
        .forEach(
            it ->
                problems.add(
                    Diagnostic.of(DiagnosticKind.NO_SEARCH_DIR).with("directory", it.toString())));
  }

  private SourceFinder(
      SourceFinder other, Optional<Decoding> decoding, Function<SourceFile, Footprint> footprints) {
    this.workingDirectory = other.workingDirectory;
    this.places = other.places;
    this.baseDirs = other.baseDirs;
    this.isOurListing = other.isOurListing;
    this.decoding = decoding;
    this.runs = other.runs;
    this.ranking = new CopyRanking(runs, problems::add);
    this.footprints = footprints;
    problems.addAll(other.problems);
  }

  /**
   * A finder that closes with this one, and whose sources are in UTF-8 whatever their files are in.
   * Its warnings name the files that are not valid in {@code charset}.
   */
  public SourceFinder decoding(Charset charset) {
    return new SourceFinder(this, Optional.of(new Decoding(charset)), footprints);
  }

  /** A finder that closes with this one, and of several copies takes the one that was compiled. */
  public SourceFinder fitting(Function<SourceFile, Footprint> compiled) {
    return new SourceFinder(this, decoding, compiled);
  }

  /** The source of a file that is to be shown. If it is missing, the warnings will say so. */
  public Optional<Source> find(SourceFile file) {
    Optional<Source> source = peek(file);
    if (source.isEmpty()) {
      missingByAdvice.computeIfAbsent(adviceFor(file), a -> new LinkedHashSet<>()).add(file.path());
    }
    source.ifPresent(shown -> decoding.ifPresent(charset -> charset.noteShown(shown)));
    return source;
  }

  /**
   * What shows that a file's source has changed since it was compiled, if anything does. The
   * warnings will say so too.
   */
  public Optional<String> staleness(SourceFile file, Supplier<Footprint> footprint) {
    return stale.computeIfAbsent(
        file, f -> peek(f).flatMap(source -> check(f, source, footprint.get())));
  }

  private Optional<String> check(SourceFile file, Source source, Footprint footprint) {
    Optional<String> evidence = ranking.fitOf(source, footprint).evidence();
    evidence.ifPresent(
        found ->
            problems.add(
                Diagnostic.of(DiagnosticKind.STALE_SOURCE)
                    .with("file", file.versioned(source.location()))
                    .with("evidence", found)));
    return evidence;
  }

  /**
   * Whether a file lies on disk as a project's own sources do, and not in an archive.
   *
   * @param named whether the places that the user named count
   */
  public boolean isAtHand(SourceFile file, boolean named) {
    return places.of(file).stream()
        .filter(
            place ->
                place instanceof Project
                    || place instanceof Directory
                    || (named && place instanceof Tree))
        .anyMatch(place -> !matchesIn(place, file).isEmpty());
  }

  /** Where a file was found: its full path, and that from the working directory, with slashes. */
  public List<String> locationsOf(SourceFile file) {
    List<String> locations = new ArrayList<>();
    peek(file).ifPresent(source -> locations.add(source.location()));
    peek(file)
        .flatMap(Source::file)
        .filter(path -> path.startsWith(workingDirectory))
        .ifPresent(path -> locations.add(workingDirectory.relativize(path).toString()));
    locations.replaceAll(location -> location.replace(File.separatorChar, '/'));
    return locations;
  }

  /** The source of a file, with no warning if it is missing. */
  public Optional<Source> peek(SourceFile file) {
    return found.computeIfAbsent(file, f -> search(f, f).or(() -> searchStripped(f)));
  }

  /** What is in a source's file now, unless that is gone. */
  public Optional<Source> readAgain(Path path, SourceFile file) {
    try {
      Source source = FileIndex.candidate(path).read();
      return Optional.of(decoding.map(charset -> charset.toUtf8(source, file)).orElse(source));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private Optional<Source> searchStripped(SourceFile file) {
    return baseDirs.stream()
        .map(base -> new SourceFile(base, "").path() + "/")
        .filter(file.path()::startsWith)
        .map(
            base ->
                search(new SourceFile(file.path().substring(base.length()), file.origin()), file))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /**
   * A later place must be more like the class, since not every stale source shows it. One that the
   * user did not name is tried only for want of a source that fits.
   */
  private Optional<Source> search(SourceFile file, SourceFile compiled) {
    Source best = null;
    for (Place place : places.of(file)) {
      if (best != null
          && !places.isNamed(place)
          && !ranking.fitOf(best, footprints.apply(compiled)).isStale()) {
        break;
      }
      List<Source> matches = matchesIn(place, file);
      if (!matches.isEmpty()) {
        Footprint footprint = footprints.apply(compiled);
        Source next = ranking.choose(matches, file, footprint);
        if (best == null || ranking.fitOf(next, footprint).beats(ranking.fitOf(best, footprint))) {
          best = next;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private List<Source> matchesIn(Place place, SourceFile file) {
    List<Source> matches = new ArrayList<>();
    for (Place.Candidate candidate : attempt(() -> place.candidates(file)).orElse(List.of())) {
      attempt(candidate::read)
          .map(source -> decoding.map(charset -> charset.toUtf8(source, file)).orElse(source))
          .filter(source -> !isOurListing.test(source) && PackageClause.admits(source, file))
          .ifPresent(matches::add);
    }
    return matches;
  }

  /** What cannot be read is reported and passed over, since a good copy may lie beside it. */
  private <T> Optional<T> attempt(Reading<T> reading) {
    try {
      return Optional.of(reading.read());
    } catch (IOException e) {
      problems.add(
          Diagnostic.of(DiagnosticKind.UNREADABLE_SOURCE).with("failure", Failures.describe(e)));
      return Optional.empty();
    }
  }

  private interface Reading<T> {
    T read() throws IOException;
  }

  private Diagnostic adviceFor(SourceFile file) {
    Diagnostic missing = Diagnostic.of(DiagnosticKind.NO_SOURCE).with("places", places.of(file));
    Optional<String> noJdk = file.isFromJdk() ? places.whyNoJdkSources(file) : Optional.empty();
    return noJdk
        .map(why -> missing.with("jdk", why))
        .or(() -> places.dependencyOf(file).flatMap(it -> it.withRemedy(missing, file)))
        .orElse(missing);
  }

  /** What went wrong with the files asked for so far. Those with one remedy are together. */
  public List<Diagnostic> diagnostics() {
    List<Diagnostic> found = new ArrayList<>(problems);
    decoding.flatMap(Decoding::diagnostic).ifPresent(found::add);
    missingByAdvice.forEach((advice, paths) -> found.add(advice.with("files", paths)));
    return found;
  }

  @Override
  public void close() throws IOException {
    places.close();
  }
}
