package dev.hotline.annotator.render.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.samskivert.mustache.Mustache;
import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.diagnostic.DiagnosticKind.Severity;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.render.text.ForcedText;
import dev.hotline.annotator.render.text.TextReport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.LambdaNames;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.TimedStacks;
import dev.hotline.annotator.tally.TimelineTally;
import dev.hotline.format.Event;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;

/**
 * One event's share of a page that holds all that it shows, so that it works offline and can be
 * mailed.
 */
public final class HtmlReport {
  /** So many frames of stacks, and so many of their weights, pack into about 4 MB. */
  public static final int MOST_FRAMES = 600_000;

  // Together with the script and the style, 10 MB.
  private static final long ROOM_FOR_PARTS = 9_700_000;
  private static final long LEAST_ROOM_FOR_SOURCES = 2_000_000;

  private static final int LEADING_WARNINGS = 3;
  private static final DateTimeFormatter START =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final Event event;
  private final List<String> header;
  private final String identity;
  private final List<Part> parts = new ArrayList<>();
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final StringBuilder forced = new StringBuilder();
  private final StringBuilder text = new StringBuilder();

  /** The sums of one profile under one view. What is supplied is asked for on another thread. */
  public record Tallies(
      Tally tally,
      OwnTally own,
      LambdaNames lambdas,
      TimelineTally timeline,
      Supplier<TimedStacks> stacks,
      CodeTally code,
      Supplier<Inlining> inlining,
      Forcing forcing) {}

  /**
   * Which samples were read: the names of the profiles, and the time since their start.
   *
   * @param events how many share the page
   */
  public record Input(String name, long fromNanos, long toNanos, int events) {
    boolean isWhole() {
      return fromNanos == 0 && toNanos == Long.MAX_VALUE;
    }

    String range() {
      String end = toNanos == Long.MAX_VALUE ? " on" : " to " + seconds(toNanos);
      return isWhole() ? "The whole run" : "From " + seconds(fromNanos) + end;
    }

    private static String seconds(long nanos) {
      return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + " s";
    }
  }

  /**
   * What the template is filled with.
   *
   * @param identity what tells this report from others of the same program
   * @param text the text report, for a reader that runs no script, such as a mail program's preview
   */
  record Page(
      String title,
      String identity,
      List<Intro> intros,
      List<Event> choices,
      boolean hasCautions,
      String commandLine,
      String text,
      List<Stored> parts,
      Assets assets) {}

  /** What stands above one event's lines. */
  record Intro(
      Event event,
      boolean isFirst,
      String title,
      String identity,
      List<String> facts,
      boolean hasWarnings,
      List<Warning> leadingWarnings,
      List<Warning> foldedWarnings,
      String forced) {}

  /** A part, or else the name of an earlier one that has its content. */
  record Stored(String name, String packed, String sameAs) {}

  record Warning(String brief, String text, boolean matters) {
    static Warning of(Diagnostic diagnostic) {
      return new Warning(
          Printable.of(DiagnosticText.brief(diagnostic)),
          Printable.of(DiagnosticText.of(diagnostic).toString()),
          diagnostic.severity() != Severity.LOW);
    }
  }

  /** The {@code sources} have to be in UTF-8. */
  public HtmlReport(Tallies tallies, Input input, Disassembler disassembler, SourceFinder sources)
      throws IOException {
    Tally tally = tallies.tally();
    this.event = tally.overview().event();
    Listed listed = new Listed(tally, tallies.own().charged());
    MethodNames names = new MethodNames(tallies.lambdas());
    int timesRoom = FigureTimes.MOST_WEIGHTS / input.events;
    FigureTimes callTimes = new FigureTimes(tallies.timeline(), timesRoom);
    FigureTimes codeTimes = new FigureTimes(tallies.timeline(), timesRoom);
    // These take about as long as all that is left for this thread, and ask the sources nothing.
    ForkJoinTask<List<Part>> others =
        ForkJoinTask.adapt(
                () ->
                    List.of(
                        Part.of(
                            "inlining",
                            InliningPart.of(tallies.inlining().get(), listed, names, callTimes)),
                        Part.of("stacks", StacksPart.of(tallies.stacks().get(), listed, names))))
            .fork();
    this.header = new ArrayList<>(Header.lines(tally.overview()));
    Header.choice(tally.overview()).ifPresent(header::remove); // The page has its own switch.
    header.add(Header.ownCode(tallies.own().code()));
    this.identity = identityOf(input, tally.overview());
    new TextReport(tally, tallies.own(), sources).write(text);
    new ForcedText(tallies.forcing()).write(forced);
    IndexPart index = new IndexPart(tally, tallies.own(), sources, listed, names);
    parts.add(Part.of("index", index.index(tallies.timeline(), input.range())));
    parts.add(
        Part.of(
            "code", new CodePart(tallies.code(), disassembler, listed, names, codeTimes).code()));
    SourceParts all = SourceParts.of(listed, sources, ROOM_FOR_PARTS / input.events);
    parts.addAll(others.join());
    long room = ROOM_FOR_PARTS / input.events;
    for (Part part : parts) {
      room -= part.packed().length();
    }
    SourceParts texts = all.within(Math.max(room, LEAST_ROOM_FOR_SOURCES / input.events));
    parts.addAll(texts.parts().values());
    warnings.addAll(tallies.forcing().diagnostics());
    warnings.addAll(tally.overview().diagnostics());
    for (Diagnostic found : sources.diagnostics()) {
      boolean missesOwn =
          found.kind() == DiagnosticKind.NO_SOURCE && tallies.own().hasFileIn(found);
      warnings.add(missesOwn ? found.at(Severity.HIGH) : found);
    }
    texts.diagnostic().ifPresent(warnings::add);
  }

  private static String identityOf(Input input, Overview overview) {
    OptionalLong start = overview.startMillis();
    return Printable.of(input.name())
        + (start.isPresent()
            ? ", recorded " + START.format(Instant.ofEpochMilli(start.getAsLong()))
            : "")
        + (input.isWhole() ? "" : ", " + input.range().toLowerCase(Locale.ROOT));
  }

  /** Those of the profile, of its sources and of the page. */
  public List<Diagnostic> diagnostics() {
    return List.copyOf(warnings);
  }

  public void warn(List<Diagnostic> more) {
    warnings.addAll(more);
  }

  /** Writes a page that opens with the first of some events. */
  public static void write(List<HtmlReport> events, String commandLine, OutputStream out)
      throws IOException {
    HtmlReport first = events.get(0);
    List<Intro> intros = events.stream().map(it -> it.intro(it.event == first.event)).toList();
    List<Stored> stored = new ArrayList<>();
    Map<String, String> earlier = new HashMap<>();
    for (HtmlReport each : events) {
      boolean isFirst = each.event == first.event;
      for (Part part : each.parts) {
        String name = (isFirst ? "" : each.event + "-") + part.name();
        String same = earlier.putIfAbsent(part.packed(), name);
        stored.add(
            same == null || isFirst
                ? new Stored(name, part.packed(), "")
                : new Stored(name, "", same));
      }
    }
    Page page =
        new Page(
            first.header.get(0),
            first.identity,
            intros,
            events.size() == 1 ? List.of() : events.stream().map(it -> it.event).toList(),
            intros.stream().anyMatch(it -> !it.leadingWarnings.isEmpty()),
            Printable.of(commandLine),
            first.text.toString(),
            stored,
            Assets.load());
    out.write(Mustache.compiler().compile(Assets.read("page.html")).execute(page).getBytes(UTF_8));
  }

  private Intro intro(boolean isFirst) {
    List<Diagnostic> all = new ArrayList<>(warnings);
    all.sort(comparing(Diagnostic::severity));
    List<Warning> said = all.stream().map(Warning::of).distinct().toList();
    int leading = (int) said.stream().filter(Warning::matters).limit(LEADING_WARNINGS).count();
    return new Intro(
        event,
        isFirst,
        header.get(0),
        identity,
        header.subList(1, header.size()),
        !said.isEmpty(),
        said.subList(0, leading),
        said.subList(leading, said.size()),
        forced.toString().strip());
  }
}
