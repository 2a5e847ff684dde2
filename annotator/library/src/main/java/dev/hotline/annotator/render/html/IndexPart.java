package dev.hotline.annotator.render.html;

import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.CauseWords;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Allocations;
import dev.hotline.annotator.tally.Causes;
import dev.hotline.annotator.tally.Executions.Count;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.TimelineTally;
import dev.hotline.format.Event;
import dev.hotline.stack.Method;
import dev.hotline.util.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Every line, method and file with its figures over all the time, and the timeline. */
final class IndexPart {
  private static final int EXCERPT_CODE_POINTS = 160;

  private final Tally tally;
  private final OwnTally own;
  private final SourceFinder sources;
  private final Listed listed;
  private final MethodNames names;
  private final Map<String, Count> executions = new HashMap<>();
  private final Map<Method, Long> invocations = new HashMap<>();
  private final Map<SourceLine, Allocations> askedObjects = new HashMap<>();

  record Index(
      String event,
      String measure,
      String unit,
      long weight,
      long trials,
      boolean oneList,
      Evidence evidence,
      List<LineRow> lines,
      List<MethodRow> methods,
      List<FileRow> files,
      Timeline timeline) {}

  /**
   * What it takes for a line's cause, its callee and its classes to be named, as in the other
   * views.
   */
  record Evidence(
      boolean hasKinds,
      int fewestSamples,
      double standardErrors,
      double calleeShare,
      double classShare,
      int classesShown,
      String unknown) {}

  /** Its {@code askedLive} has the objects that an own line asked of libraries too. */
  record LineRow(
      int file,
      int line,
      String method,
      String text,
      long self,
      long total,
      @Nullable Long executions,
      @Nullable Long countedSince,
      @Nullable Double nanosEach,
      @Nullable Live live,
      @Nullable Live askedLive) {}

  /**
   * Whether a line's live bytes kept growing, in the words of the other views.
   *
   * @param quarters the bytes that are left of each quarter of the recording
   */
  record Live(String word, String sentence, @Nullable String advice, List<Long> quarters) {}

  record MethodRow(
      int file,
      int line,
      String name,
      String signature,
      long self,
      long total,
      @Nullable Long executions) {}

  record FileRow(
      String path,
      String name,
      long self,
      long total,
      @Nullable String location,
      @Nullable String stale,
      boolean stripped,
      boolean own) {}

  /** Its {@code range} is that of all the samples of the page, in words. */
  record Timeline(String range, long start, long step, List<Long> all, List<Lane> lanes) {}

  record Lane(String activity, String label, List<Long> weights, long total) {}

  IndexPart(Tally tally, OwnTally own, SourceFinder sources, Listed listed, MethodNames names) {
    this.names = names;
    this.tally = tally;
    this.own = own;
    this.sources = sources;
    this.listed = listed;
    own.lines().forEach(line -> askedObjects.put(line.cost().sourceLine(), line.why().objects()));
    for (Count count : tally.executions().lines()) {
      executions.put(listed.key(count.site().file(), count.site().line()), count);
    }
    for (Count count : tally.executions().methods()) {
      invocations.put(count.site().method(), count.times());
    }
  }

  Index index(TimelineTally timeline, String range) {
    Overview overview = tally.overview();
    List<Lane> lanes =
        timeline.lanes().stream()
            .map(l -> new Lane(l.activity().name(), labelOf(l.activity()), l.weights(), l.total()))
            .toList();
    return new Index(
        overview.event().toString(),
        overview.event().measure(),
        overview.unit().toString(),
        overview.weight(),
        overview.trials(),
        own.isOneList(),
        new Evidence(
            overview.event().isTimed(),
            Causes.FEWEST_SAMPLES,
            Causes.STANDARD_ERRORS,
            CauseWords.CALLEE_SHARE,
            CauseWords.CLASS_SHARE,
            CauseWords.CLASSES_SHOWN,
            CauseWords.of(CostKind.OTHER)),
        listed.lines.stream().map(this::rowOf).toList(),
        listed.methods.stream().map(this::rowOf).toList(),
        listed.files.stream().map(this::rowOf).toList(),
        new Timeline(range, timeline.startNanos(), timeline.bucketNanos(), timeline.all(), lanes));
  }

  /** Only samples of CPU time tell native code from waiting, or from Java code of unknown tier. */
  private String labelOf(Activity activity) {
    boolean untold = activity == Activity.NATIVE && tally.overview().event() != Event.CPU;
    return untold ? "Program" : activity.label();
  }

  private LineRow rowOf(LineCost line) {
    Count count = executions.get(listed.key(line.file(), line.line()));
    OptionalDouble each = tally.executions().nanosEach(line);
    return new LineRow(
        listed.idOf(line.file()),
        line.line(),
        names.of(line.method()),
        excerptOf(line),
        line.cost().self(),
        line.cost().total(),
        count == null ? null : count.times(),
        count == null || count.sinceNanos() == 0 ? null : count.sinceNanos(),
        each.isPresent() ? each.getAsDouble() : null,
        liveOf(own.objectsOf(line)),
        liveOf(askedObjects.get(line.sourceLine())));
  }

  private static @Nullable Live liveOf(@Nullable Allocations objects) {
    return objects == null
        ? null
        : objects
            .growth()
            .map(
                it ->
                    new Live(
                        CauseWords.of(it),
                        CauseWords.sentenceOn(it),
                        CauseWords.adviceOn(it).orElse(null),
                        objects.byQuarter()))
            .orElse(null);
  }

  private MethodRow rowOf(MethodCost method) {
    return new MethodRow(
        listed.idOf(method.file()),
        method.firstLine(),
        names.of(method.method()),
        Printable.of(Words.signature(method.method())),
        method.cost().self(),
        method.cost().total(),
        invocations.get(method.method()));
  }

  private FileRow rowOf(FileCost cost) {
    SourceFile file = cost.file();
    return new FileRow(
        Printable.of(Listed.pathOf(file)),
        Printable.of(file.versioned(file.name())),
        cost.cost().self(),
        cost.cost().total(),
        sources.find(file).map(Source::location).map(Printable::of).orElse(null),
        stalenessOf(file),
        cost.stripped(),
        listed.isOwn(file));
  }

  /** Empty where the text is unknown, or may be that of another line. */
  private String excerptOf(LineCost line) {
    String text = sources.find(line.file()).map(s -> s.text(line.line())).orElse("").strip();
    int[] kept = text.codePoints().limit(EXCERPT_CODE_POINTS).toArray();
    String excerpt = new String(kept, 0, kept.length);
    return stalenessOf(line.file()) != null
        ? ""
        : Printable.of(excerpt) + (excerpt.equals(text) ? "" : "\u2026");
  }

  private @Nullable String stalenessOf(SourceFile file) {
    return sources.staleness(file, () -> tally.spans().in(file)).orElse(null);
  }
}
