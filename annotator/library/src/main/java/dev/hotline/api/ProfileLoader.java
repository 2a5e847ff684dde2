package dev.hotline.api;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.attribution.Corrections;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.read.BorrowedCounts;
import dev.hotline.annotator.read.CommonUnit;
import dev.hotline.annotator.read.InputFile;
import dev.hotline.annotator.read.InputNames;
import dev.hotline.annotator.read.Merger;
import dev.hotline.annotator.read.Reading;
import dev.hotline.annotator.read.Selection;
import dev.hotline.annotator.render.Words;
import dev.hotline.format.Event;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The first two stages: reads each file, corrects its lines, and sums them all into one profile.
 */
final class ProfileLoader {
  private final Query query;
  private final Set<Event> offered = EnumSet.noneOf(Event.class);
  private final Set<Event> leftOut = EnumSet.noneOf(Event.class);

  private ProfileLoader(Query query) {
    this.query = query;
  }

  static Profile load(Query query, List<Path> inputs) throws IOException {
    try {
      Profile profile = new ProfileLoader(query).ofFirstEvent(inputs);
      if (query.countsFrom.isPresent()) {
        Path lender = query.countsFrom.get();
        Profile counts =
            new ProfileLoader(new Query().directory(query.directory).raw(true))
                .ofFirstEvent(List.of(lender));
        profile = BorrowedCounts.of(profile, counts, lender.toString());
      }
      boolean selects =
          !query.threads.isEmpty() || query.fromNanos > 0 || query.toNanos < Long.MAX_VALUE;
      return selects && !profile.counted().methods().isEmpty()
          ? profile.plus(List.of(Diagnostic.of(DiagnosticKind.COUNTS_UNSELECTED)))
          : profile;
    } catch (ArithmeticException e) {
      throw new ExplainedException(
          "a recording's interval or weights are too large to be true; record it again", e);
    }
  }

  private Profile ofFirstEvent(List<Path> inputs) throws IOException {
    List<InputFile> files = InputNames.list(query.directory, inputs);
    Event event = query.event.orElse(Event.CPU);
    Profile profile = merge(files, event);
    if (!offered.isEmpty() && !offered.contains(event)) {
      if (query.event.isPresent()) {
        throw new ExplainedException(
            "%s %s no %s samples, only %s; choose from those, or record with --event %3$s"
                .formatted(
                    inputs.stream().map(Path::toString).collect(joining(", ")),
                    inputs.size() == 1 ? "has" : "have",
                    event,
                    Words.listed(List.copyOf(offered), "and")));
      }
      // Only now is it known which event is the first that the input has.
      event = offered.iterator().next();
      leftOut.clear();
      profile = merge(files, event);
    }
    return query.event.isPresent() || leftOut.isEmpty()
        ? profile
        : profile.plus(
            List.of(
                Diagnostic.of(DiagnosticKind.OTHER_EVENTS)
                    .with("event", event.toString())
                    .with("leftOut", leftOut)));
  }

  private Profile merge(List<InputFile> files, Event event) throws IOException {
    Selection selection =
        new Selection(query.threads, query.fromNanos, query.toNanos, event, query.times);
    if (files.size() == 1) {
      return CommonUnit.apply(attribute(read(files.get(0), selection, ""), query));
    }
    Merger merger = new Merger(recording -> !query.linesOnly || Forcing.concerns(recording));
    for (int i = 0; i < files.size(); i++) {
      merger.add(
          attribute(read(files.get(i), selection, (i + 1) + " of " + files.size() + ", "), query));
    }
    return CommonUnit.apply(merger.build());
  }

  private Profile read(InputFile file, Selection selection, String which) throws IOException {
    Reading reading =
        file.read(
            selection,
            query.directory,
            query.progress,
            "reading " + which + file.path().getFileName());
    offered.addAll(reading.offered());
    leftOut.addAll(reading.leftOut());
    return reading.profile();
  }

  static Profile attribute(Profile raw, Query query) {
    return query.raw ? raw : Corrections.apply(raw, query.progress);
  }
}
