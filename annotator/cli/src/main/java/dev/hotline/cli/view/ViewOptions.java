package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.agent.sampler.EventSpec;
import dev.hotline.annotator.attribution.Corrections;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.read.CountsBuilder;
import dev.hotline.annotator.read.ProfileLoader;
import dev.hotline.annotator.read.Selection;
import dev.hotline.annotator.read.Treatment;
import dev.hotline.annotator.render.listing.ListingDirectory;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.View;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.stack.Frame;
import dev.hotline.util.Failures;
import dev.hotline.util.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** The options that every view shares: which samples, which lines, and where the sources are. */
public final class ViewOptions {
  private static final String SUMMING = "summing samples";

  private final Arguments arguments;
  private final Console console;
  private final Selection selection;
  private final List<Glob> chargeTo;
  private final Filters methods;
  private final Filters files;
  private final double threshold;
  private final List<String> warned = new ArrayList<>();

  public ViewOptions(Arguments arguments, Console console) throws UsageException {
    this.arguments = arguments;
    this.console = console;
    this.selection =
        new Selection(
            arguments.globs("thread"),
            arguments.nanos("from", 0),
            arguments.nanos("to", Long.MAX_VALUE),
            eventOf(arguments));
    if (selection.fromNanos() >= selection.toNanos()) {
      throw new UsageException("--to has to be later than --from");
    }
    this.chargeTo = arguments.globs("charge-to");
    this.methods =
        new Filters(arguments.globs("include-symbols"), arguments.globs("exclude-symbols"));
    this.files = new Filters(arguments.globs("include-file"), arguments.globs("exclude-file"));
    String percent = arguments.value("threshold").orElse("0").replaceFirst("%$", "");
    this.threshold = percent.matches("\\d+\\.?\\d*|\\.\\d+") ? Double.parseDouble(percent) : -1;
    if (threshold < 0 || threshold > 100) {
      throw new UsageException("--threshold '" + percent + "' is not a percentage from 0 to 100");
    }
  }

  /** In any spelling that records it, since the recording commands share the option. */
  public static Optional<Event> eventOf(Arguments arguments) throws UsageException {
    try {
      return arguments.value("event").map(name -> EventSpec.parse(name).event());
    } catch (IllegalArgumentException e) {
      throw new UsageException(Failures.describe(e));
    }
  }

  public static Option searchDirs() {
    return option("d", "search-dirs", "A,B", "directories, zips or jars that hold the sources");
  }

  static Options addTo(Options options) {
    return options
        .addOption(searchDirs())
        .addOption(option("b", "base-dirs", "A,B", "prefixes to strip from recorded paths"))
        .addOption(option("t", "threshold", "PERCENT", "leave out the files below it"))
        .addOption(option("i", "include-symbols", "A,B", "only these methods"))
        .addOption(option("e", "exclude-symbols", "A,B", "not these methods"))
        .addOption(option("", "include-file", "GLOBS", "only these source files"))
        .addOption(option("", "exclude-file", "GLOBS", "not these source files"))
        .addOption(
            option("", "event", "NAME", "cpu, wall, alloc or lock (default: the first it has)"))
        .addOption(option("", "thread", "GLOB", "only the threads of this name"))
        .addOption(option("", "from", "TIME", "only from this long after each recording's start"))
        .addOption(option("", "to", "TIME", "only up to this long after it"))
        .addOption(option("", "charge-to", "PATTERN", "give self to the innermost such class"))
        .addOption(
            option("", "counts-from", "PROFILE", "executions from a counted run of the same work"))
        .addOption(option("", "raw", "", "the JVM's own lines, with no correction"))
        .addOption(option("m", "merge", "WHAT", "accepted for opannotate's sake; no effect"))
        .addOption(
            option("x", "exclude-dependent", "", "accepted for opannotate's sake; no effect"));
  }

  /** Reads the profiles that the operands name, or the default one. It has samples. */
  public Profile load() throws IOException {
    return loadOperands(recording -> true);
  }

  /** The same for a view of lines alone, which takes less memory for many files. */
  Profile loadLines() throws IOException {
    return loadOperands(Forcing::concerns);
  }

  private Profile loadOperands(Predicate<Recording> keptWhole) throws IOException {
    List<String> names =
        arguments.operands().isEmpty() ? List.of(ProfileFile.DEFAULT_NAME) : arguments.operands();
    Profile profile = load(names.stream().map(Path::of).toList(), keptWhole);
    Optional<String> lender = arguments.value("counts-from");
    if (lender.isPresent()) {
      Profile counts =
          ProfileLoader.load(
              console.workingDirectory(), List.of(Path.of(lender.get())), Selection.ALL);
      profile = CountsBuilder.borrow(profile, counts, lender.get());
    }
    boolean counted = !profile.counted().methods().isEmpty();
    if (counted && (arguments.has("thread") || arguments.has("from") || arguments.has("to"))) {
      profile =
          profile.withWarnings(
              List.of(
                  "executions are of all threads and the whole run; leave out --thread, --from and --to to compare them with the samples"));
    }
    if (counted || !profile.samples().isEmpty()) {
      if (!chargeTo.isEmpty() && profile.stacks().frames().stream().noneMatch(this::isCharged)) {
        warn(List.of("--charge-to matches no sampled class; give a pattern such as 'com.acme.*'"));
      }
      return profile;
    }
    if (profile.recordings().stream().anyMatch(recording -> recording.samples() > 0)) {
      throw new IOException("no sample passes --thread, --from and --to; widen them");
    }
    throw new IOException(
        String.join(", ", names)
            + " has no "
            + (profile.event() == Event.CPU ? "CPU" : profile.event())
            + " samples: "
            + (profile.warnings().isEmpty()
                ? Emptiness.why(
                    profile.event(),
                    "the run was too short, or sampling was off; record a longer run")
                : profile.warnings().get(0)));
  }

  private boolean isCharged(Frame frame) {
    return chargeTo.stream().anyMatch(glob -> glob.matches(frame.method().className()));
  }

  public Profile load(List<Path> inputs) throws IOException {
    return load(inputs, recording -> true);
  }

  /** For a use that shows no line, so that correcting them would be wasted. */
  public Profile loadRaw(List<Path> inputs) throws IOException {
    return load(inputs, recording -> true, true);
  }

  private Profile load(List<Path> inputs, Predicate<Recording> keptWhole) throws IOException {
    return load(inputs, keptWhole, arguments.has("raw"));
  }

  private Profile load(List<Path> inputs, Predicate<Recording> keptWhole, boolean isRaw)
      throws IOException {
    Progress progress = console.progress();
    UnaryOperator<Profile> correction =
        isRaw ? raw -> raw : raw -> Corrections.apply(raw, progress);
    Treatment treatment = new Treatment(correction, keptWhole, progress);
    Profile profile = ProfileLoader.load(console.workingDirectory(), inputs, selection, treatment);
    progress.at(SUMMING);
    return profile;
  }

  public SourceFinder sources(Profile profile) {
    List<Path> searchDirs = arguments.list("search-dirs").stream().map(Path::of).toList();
    warn(
        searchDirs.stream()
            .filter(directory -> !Files.exists(console.workingDirectory().resolve(directory)))
            .map(directory -> "there is no " + directory + "; check --search-dirs")
            .toList());
    return new SourceFinder(
        console.workingDirectory(),
        searchDirs,
        arguments.list("base-dirs"),
        profile.recordings().stream().map(Recording::run).toList(),
        ListingDirectory::isListing);
  }

  private void warn(List<String> warnings) {
    console.warn(warnings);
    warned.addAll(warnings);
    if (!warnings.isEmpty()) {
      console.progress().at(SUMMING); // A warning takes the status line away.
    }
  }

  /** What has been said on stderr about the options, for a view that repeats it. */
  List<String> warnings() {
    return List.copyOf(warned);
  }

  public View view(SourceFinder sources) {
    return new View(
        chargeTo,
        methods::keep,
        file -> files.keep(file, sources),
        threshold,
        arguments.has("inclusive"));
  }
}
