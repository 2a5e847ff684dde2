package dev.hotline.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.read.BenchmarkNames;
import dev.hotline.annotator.render.listing.ListingDirectory;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.SortKey;
import dev.hotline.annotator.tally.View;
import dev.hotline.format.Event;
import dev.hotline.util.Glob;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Which samples to read, which lines to list, and where the sources are. Each method stands for the
 * command line's option of that name, and returns this query. One that takes globs throws an {@code
 * IllegalArgumentException} if one is not valid.
 */
public final class Query implements Cloneable {
  Path directory = Path.of("").toAbsolutePath();
  Optional<Event> event = Optional.empty();
  boolean insistsOnEvent;
  List<Glob> threads = List.of();
  Optional<Predicate<String>> benchmarks = Optional.empty();
  long fromNanos;
  long toNanos = Long.MAX_VALUE;
  List<Glob> chargeTo = List.of();
  List<String> own = List.of();
  SortKey order = SortKey.SELF;
  Filters symbols = Filters.NONE;
  Filters files = Filters.NONE;
  double threshold;
  boolean inclusive;
  boolean raw;
  boolean allJvms;
  boolean linesOnly;
  boolean times;
  Optional<Path> countsFrom = Optional.empty();
  List<Path> searchDirs = List.of();
  List<String> baseDirs = List.of();
  Charset encoding = UTF_8;
  Progress progress = Progress.NONE;

  /** Asks for everything, with corrected lines. */
  public Query() {}

  /** Where relative paths begin, and where a project is looked for. */
  public Query directory(Path workingDirectory) {
    directory = workingDirectory.toAbsolutePath();
    return this;
  }

  /**
   * One of cpu, wall, alloc, lock and live. The default is the first of them that the input has.
   */
  public Query event(String name) {
    eventIfAny(name);
    insistsOnEvent = true;
    return this;
  }

  /** The same, except that input which lacks that event gives its first, and no error. */
  public Query eventIfAny(String name) {
    insistsOnEvent = false;
    event =
        Optional.of(
            Event.named(name)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "unknown event '" + name + "'; use cpu, wall, alloc, lock or live")));
    return this;
  }

  /** Only the threads with these names. */
  public Query threads(List<String> globs) {
    threads = compile(globs);
    return this;
  }

  /**
   * Only the benchmarks with these names, of which a glob may leave out the package, the class, the
   * mode and the parameters. With none, input that has several is refused.
   */
  public Query benchmarks(List<String> globs) {
    List<Glob> compiled = compile(globs);
    benchmarks =
        globs.isEmpty()
            ? Optional.empty()
            : Optional.of(
                name ->
                    globs.contains(name)
                        || compiled.stream().anyMatch(it -> BenchmarkNames.matches(it, name)));
    return this;
  }

  /** Only the benchmark of this whole name, as {@link Analysis#benchmarks} gives it. */
  public Query benchmark(String name) {
    benchmarks = Optional.of(name::equals);
    return this;
  }

  /** Only from this long after each recording's start. */
  public Query from(Duration time) {
    fromNanos = time.toNanos();
    return this;
  }

  /** Only up to this long after each recording's start. */
  public Query to(Duration time) {
    toNanos = time.toNanos();
    return this;
  }

  /** Whether to keep the JVM of a build tool, such as Maven's own, beside those that it started. */
  public Query allJvms(boolean buildTools) {
    allJvms = buildTools;
    return this;
  }

  /** Gives each sample's self to the innermost frame of such a class. */
  public Query chargeTo(List<String> globs) {
    chargeTo = compile(globs);
    return this;
  }

  /** The classes that are the user's own. With none, Hotline works them out. */
  public Query own(List<String> globs) {
    compile(globs);
    own = List.copyOf(globs);
    return this;
  }

  /** Whether lists are sorted by total, and not by self. */
  public Query byTotal(boolean total) {
    order = total ? SortKey.TOTAL : SortKey.SELF;
    return this;
  }

  /** Lists only some methods. With none to include, all are included. */
  public Query symbols(List<String> include, List<String> exclude) {
    symbols = new Filters(compile(include), compile(exclude));
    return this;
  }

  /** Lists only some source files. With none to include, all are included. */
  public Query files(List<String> include, List<String> exclude) {
    files = new Filters(compile(include), compile(exclude));
    return this;
  }

  /** Leaves out the files below a percentage of all samples. */
  public Query threshold(double percent) {
    threshold = percent;
    return this;
  }

  /** Whether the threshold goes by a file's total, and listings show totals too. */
  public Query inclusive(boolean totals) {
    inclusive = totals;
    return this;
  }

  /** Whether to keep the JVM's own lines, with no correction. */
  public Query raw(boolean uncorrected) {
    raw = uncorrected;
    return this;
  }

  /**
   * Whether to drop each file's machine code once its lines are corrected. Many files then need
   * little more memory than one, but a report that {@linkplain Report#needsCode needs code} is
   * refused.
   */
  public Query linesOnly(boolean dropCode) {
    linesOnly = dropCode;
    return this;
  }

  /**
   * Whether to keep when each sample was taken. That takes memory, and only a report that
   * {@linkplain Report#needsTimes needs times} has a use for it.
   */
  public Query times(boolean keep) {
    times = keep;
    return this;
  }

  /** Takes executions from a counted run of the same work. */
  public Query countsFrom(Path profile) {
    countsFrom = Optional.of(profile);
    return this;
  }

  /** Directories, zips or jars that hold the sources. */
  public Query searchDirs(List<Path> places) {
    searchDirs = List.copyOf(places);
    return this;
  }

  /** Prefixes to strip from recorded paths. */
  public Query baseDirs(List<String> prefixes) {
    baseDirs = List.copyOf(prefixes);
    return this;
  }

  /** The sources' charset, for what shows them as text. A listing keeps their bytes. */
  public Query encoding(Charset charset) {
    encoding = charset;
    return this;
  }

  /** Who hears of the work, and may cancel it. */
  public Query progress(ProgressListener listener) {
    progress = listener::at;
    return this;
  }

  /** No field holds anything that changes, so the two share nothing that matters. */
  Query copy() {
    try {
      return (Query) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private static List<Glob> compile(List<String> globs) {
    return globs.stream().map(Glob::new).toList();
  }

  SourceFinder sourcesOf(Profile profile) {
    return new SourceFinder(
        directory,
        searchDirs,
        baseDirs,
        profile.recordings().stream().map(Recording::run).toList(),
        ListingDirectory::isListing);
  }

  View view(SourceFinder sources) {
    Filters keptFiles = files;
    return new View(
        symbols::keep, file -> keptFiles.keep(file, sources), threshold, inclusive, order);
  }
}
