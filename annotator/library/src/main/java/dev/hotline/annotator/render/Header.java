package dev.hotline.annotator.render;

import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.Placements;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Durations;
import dev.hotline.util.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says in words what was recorded, with which engine, and at what rate. */
public final class Header {
  private static final int PROGRAMS_SHOWN = 3;

  private static final int PATTERNS_SHOWN = 5;

  private Header() {}

  /** One line with the samples, the engine and the rate delivered. */
  public static String sampling(Overview overview) {
    List<String> parts = new ArrayList<>();
    parts.add(Words.counted(overview.samples(), "sample") + measured(overview));
    List<String> engines =
        overview.recordings().stream().map(Recording::engine).distinct().toList();
    String userOnly = overview.values(Fact.USER_ONLY).isEmpty() ? "" : " (user time only)";
    parts.add("engine " + String.join(" and ", engines) + userOnly);
    parts.add(overview.event() == Event.CPU ? rate(overview) : period(overview));
    overview
        .coverage()
        .ifPresent(share -> parts.add(Words.format("%.0f%% of the CPU time", 100 * share)));
    parts.remove("");
    if (overview.lost() > 0) {
      parts.add(overview.lost() + " lost");
    }
    return Printable.of(String.join(", ", parts));
  }

  private static String measured(Overview overview) {
    return switch (overview.event()) {
      case CPU -> "";
      case WALL -> " of wall time";
      case ALLOC -> " of " + overview.amount(overview.weight()) + " allocated";
      case LIVE ->
          " of "
              + overview.amount(overview.weight())
              + (overview.values(Fact.UNCONFIRMED).isEmpty()
                  ? " still reachable"
                  : " not yet collected");
      case LOCK -> " of " + overview.amount(overview.weight()) + " spent waiting for locks";
    };
  }

  /** How often an event other than CPU time was sampled, where the recordings say. */
  private static String period(Overview overview) {
    if (overview.period() == 0) {
      return "";
    }
    Unit unit = overview.event().isInBytes() ? Unit.BYTES : Unit.NANOSECONDS;
    return (overview.event() == Event.WALL ? "each thread every " : "one for every ")
        + unit.format(overview.period());
  }

  private static String rate(Overview overview) {
    if (overview.elapsedNanos() == 0 && overview.perCpuSecond() == 0) {
      return ""; // A pprof need not say how long it took.
    }
    String delivered =
        overview.perCpuSecond() > 0
            ? Words.format("%.0f per CPU second", overview.perCpuSecond())
            : Words.format("%.0f per second", overview.perSecond());
    List<String> asked =
        overview.recordings().stream()
            .filter(recording -> recording.intervalNanos() > 0)
            .map(recording -> Words.format("%.0f", 1e9 / (double) recording.intervalNanos()))
            .distinct()
            .toList();
    return delivered + (asked.isEmpty() ? "" : " (" + String.join(" and ", asked) + " asked)");
  }

  /** The program, the sampling, and whatever else bears on how to read the figures. */
  public static List<String> lines(Overview overview) {
    List<String> lines = new ArrayList<>();
    lines.add(program(overview));
    lines.add(sampling(overview));
    work(overview).ifPresent(lines::add);
    idle(overview).ifPresent(lines::add);
    lines.add(placement(overview));
    lines.addAll(leftOut(overview));
    choice(overview).ifPresent(lines::add);
    overview.values(Fact.PASSED_OVER).stream()
        .flatMap(String::lines)
        .distinct()
        .forEach(reason -> lines.add("Passed over " + reason));
    return lines.stream().map(Printable::of).toList();
  }

  /** Which event this is, where its recordings have several. */
  public static Optional<String> choice(Overview overview) {
    return Optional.of(otherEvents(overview))
        .filter(others -> !others.isEmpty())
        .map(
            others ->
                "Event: %s, recorded with %s (--event chooses)"
                    .formatted(overview.event(), Words.listed(others, "and")));
  }

  /** The events that its recordings have beside its own. */
  public static List<Event> otherEvents(Overview overview) {
    return overview.recordings().stream()
        .filter(it -> it.run().has(Fact.EVENTS))
        .flatMap(it -> it.run().events().stream())
        .filter(it -> it != overview.event())
        .distinct()
        .sorted()
        .toList();
  }

  /** The build tools whose JVMs were recorded, and are not shown. */
  public static List<String> leftOut(Overview overview) {
    List<String> tools =
        overview.diagnostics().stream()
            .filter(it -> it.kind() == DiagnosticKind.BUILD_TOOLS)
            .flatMap(it -> ((List<?>) it.figures().getOrDefault("tools", List.of())).stream())
            .map(Object::toString)
            .distinct()
            .toList();
    return tools.isEmpty()
        ? List.of()
        : List.of("Left out: " + Words.listed(tools, "and") + " itself (--all-jvms shows it)");
  }

  /** How many operations the samples did, and what one cost, where that is known. */
  public static Optional<String> work(Overview overview) {
    String each = overview.amountPerOperation(overview.weight());
    return each.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Printable.of(
                Words.counted(overview.operations().orElseThrow(), "operation")
                    + overview.values(Fact.PER).stream()
                        .findFirst()
                        .map(it -> " of " + it)
                        .orElse("")
                    + "; "
                    + overview.event().measure()
                    + " per operation: "
                    + each));
  }

  /** The one row of the idle threads, if there are any. */
  public static Optional<String> idle(Overview overview) {
    return overview.idle() == 0
        ? Optional.empty()
        : Optional.of(
            Words.format(
                "Idle threads: %s%s, %s of all wall time, which the percentages leave out",
                overview.amount(overview.idle()),
                overview.unit() == Unit.SAMPLES ? " samples" : "",
                Words.percent(
                    100.0
                        * (double) overview.idle()
                        / (double) (overview.idle() + overview.weight()))));
  }

  /** How far the lines can be trusted, and where they are all the JVM's, why. */
  private static String placement(Overview overview) {
    Placements placements = overview.placements();
    if (placements.exact() + placements.inferred() > 0) {
      return Words.format(
          "Lines: %.0f%% exact, %.0f%% inferred, %.0f%% as the JVM gave them",
          100 * placements.share(Placement.EXACT),
          100 * placements.share(Placement.INFERRED),
          100 * placements.share(Placement.JVM));
    }
    return "Lines: all as the JVM gave them, uncorrected";
  }

  private static String program(Overview overview) {
    List<String> names =
        overview.recordings().stream()
            .map(Recording::run)
            .map(Run::program)
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    int count = overview.recordings().size();
    List<String> versions = overview.values(Fact.JAVA_VERSION);
    return (names.isEmpty()
            ? "A program"
            : String.join(", ", names.stream().limit(PROGRAMS_SHOWN).toList()))
        + (names.size() > PROGRAMS_SHOWN ? " and others" : "")
        + (versions.isEmpty() ? "" : " on Java " + String.join(" and ", versions))
        + (overview.elapsedNanos() == 0 ? "" : ", " + Durations.format(overview.elapsedNanos()))
        + (count > 1 ? " in " + count + " recordings" : "");
  }

  /** Which code was taken for the user's own. */
  public static String ownCode(OwnCode code) {
    String chosen = Words.firstOf(code.patterns(), PATTERNS_SHOWN);
    return Printable.of(
        "Your code: "
            + (code.given()
                ? chosen
                : code.patterns().isEmpty()
                    ? "none was found; name it, as in --own 'com.acme.*'"
                    : chosen + " (--own chooses other code)"));
  }
}
