package dev.hotline.api;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.attribution.Corrections;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.read.BenchmarkNames;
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
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The first two stages: reads each file, corrects its lines, and sums them all into one profile.
 */
final class ProfileLoader {
  private final Query query;
  private final Set<Event> offered = EnumSet.noneOf(Event.class);
  private final Set<Event> leftOut = EnumSet.noneOf(Event.class);
  private final Set<String> benchmarks = new HashSet<>();

  private ProfileLoader(Query query) {
    this.query = query;
  }

  static Profile load(Query query, List<Path> inputs) throws IOException {
    try {
      Profile profile = new ProfileLoader(query).ofFirstEvent(inputs);
      profile.operations(); // No view can then overflow with them.
      if (query.countsFrom.isPresent()) {
        Path lender = query.countsFrom.get();
        Query whole = new Query().directory(query.directory).raw(true);
        if (profile.benchmarks().size() == 1 && !profile.benchmarks().contains("")) {
          whole.benchmark(profile.benchmarks().get(0));
        }
        Profile counts = new ProfileLoader(whole).ofFirstEvent(List.of(lender));
        profile = BorrowedCounts.of(profile, counts, lender.toString());
      }
      boolean selects =
          !query.threads.isEmpty() || query.fromNanos > 0 || query.toNanos < Long.MAX_VALUE;
      boolean measured = !profile.benchmarks().contains("");
      return (selects || measured) && !profile.counted().methods().isEmpty()
          ? profile.plus(
              List.of(Diagnostic.of(DiagnosticKind.COUNTS_UNSELECTED).with("benchmark", measured)))
          : profile;
    } catch (ArithmeticException e) {
      throw new ExplainedException(
          "a recording's interval or weights are too large to be true; record it again", e);
    }
  }

  private Profile ofFirstEvent(List<Path> inputs) throws IOException {
    List<InputFile> files = chosen(InputNames.list(query.directory, inputs));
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

  /** The files that have a benchmark which the query asks for. */
  private List<InputFile> chosen(List<InputFile> files) throws IOException {
    if (query.benchmarks.isEmpty()) {
      return files;
    }
    List<InputFile> chosen = new ArrayList<>();
    for (InputFile file : files) {
      if (file.benchmarks().stream().anyMatch(query.benchmarks.get())) {
        chosen.add(file);
      }
    }
    if (chosen.isEmpty()) {
      List<String> names = BenchmarkNames.in(files);
      throw new ExplainedException(
          names.isEmpty()
              ? "the input has no benchmark; leave out --benchmark, or record with JMH's -prof hotline"
              : "--benchmark matches nothing; choose from " + Words.listed(names, "and"));
    }
    return chosen;
  }

  /** The sum of two benchmarks says nothing about either, so it has to be asked for. */
  private Profile unmixed(Profile file, List<InputFile> files) throws IOException {
    benchmarks.addAll(file.benchmarks());
    if (benchmarks.size() > 1 && query.benchmarks.isEmpty()) {
      throw new ExplainedException(
          "the input has several benchmarks, or other recordings beside one; add --benchmark with "
              + Words.listed(BenchmarkNames.in(files), "or"));
    }
    return file;
  }

  private Profile merge(List<InputFile> files, Event event) throws IOException {
    Selection selection =
        new Selection(
            query.threads,
            query.fromNanos,
            query.toNanos,
            event,
            query.times,
            query.benchmarks.orElse(name -> true),
            query.allJvms);
    if (files.size() == 1) {
      return CommonUnit.apply(attribute(unmixed(read(files.get(0), selection, ""), files), query));
    }
    Merger merger = new Merger(recording -> !query.linesOnly || Forcing.concerns(recording));
    for (int i = 0; i < files.size(); i++) {
      Profile file = read(files.get(i), selection, (i + 1) + " of " + files.size() + ", ");
      merger.add(attribute(unmixed(file, files), query));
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
