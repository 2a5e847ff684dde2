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
import java.util.Iterator;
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

  /** The analysis of the event that the query asks for, from which the others can be had. */
  static Analysis open(Query query, List<Path> inputs) throws IOException {
    ProfileLoader loader = new ProfileLoader(query);
    Profile profile = exactly(() -> loader.complete(loader.ofFirstEvent(inputs)));
    query.progress.at("summing samples");
    loader.offered.add(profile.event());
    return new EventFamily(
            query,
            inputs.stream().map(Path::toString).collect(joining(",")),
            List.copyOf(loader.offered),
            events -> exactly(() -> new ProfileLoader(query).ofEach(events, inputs)),
            false)
        .begin(profile, query.sourcesOf(profile));
  }

  private interface Loading<T> {
    T get() throws IOException;
  }

  private static <T> T exactly(Loading<T> loading) throws IOException {
    try {
      return loading.get();
    } catch (ArithmeticException e) {
      throw new ExplainedException(
          "a recording's interval or weights are too large to be true; record it again", e);
    }
  }

  private List<Profile> ofEach(List<Event> events, List<Path> inputs) throws IOException {
    List<Profile> profiles = new ArrayList<>();
    for (Profile profile : merge(chosen(InputNames.list(query.directory, inputs)), events)) {
      profiles.add(complete(profile));
    }
    return profiles;
  }

  private Profile complete(Profile read) throws IOException {
    Profile profile = read;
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
  }

  private Profile ofFirstEvent(List<Path> inputs) throws IOException {
    List<InputFile> files = chosen(InputNames.list(query.directory, inputs));
    Event event = query.event.orElse(Event.CPU);
    Profile profile = merge(files, List.of(event)).get(0);
    if (!offered.isEmpty() && !offered.contains(event)) {
      if (query.insistsOnEvent) {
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
      profile = merge(files, List.of(event)).get(0);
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

  private List<Profile> merge(List<InputFile> files, List<Event> events) throws IOException {
    Selection selection =
        new Selection(
            query.threads,
            query.fromNanos,
            query.toNanos,
            events.get(0),
            query.times,
            query.benchmarks.orElse(name -> true),
            query.allJvms);
    List<Selection> selections = events.stream().map(selection::of).toList();
    if (files.size() == 1) {
      return inCommonUnits(read(files, 0, selections));
    }
    List<Merger> mergers =
        events.stream()
            .map(event -> new Merger(recording -> !query.linesOnly || Forcing.concerns(recording)))
            .toList();
    for (int i = 0; i < files.size(); i++) {
      Iterator<Profile> ofEvents = read(files, i, selections).iterator();
      mergers.forEach(merger -> merger.add(ofEvents.next()));
    }
    return inCommonUnits(mergers.stream().map(Merger::build).toList());
  }

  private static List<Profile> inCommonUnits(List<Profile> profiles) throws IOException {
    List<Profile> common = new ArrayList<>();
    for (Profile profile : profiles) {
      common.add(CommonUnit.apply(profile));
    }
    return common;
  }

  /** One of the files, corrected. */
  private List<Profile> read(List<InputFile> files, int index, List<Selection> selections)
      throws IOException {
    InputFile file = files.get(index);
    String which = files.size() == 1 ? "" : (index + 1) + " of " + files.size() + ", ";
    List<Profile> profiles = new ArrayList<>();
    for (Reading reading :
        file.read(
            selections,
            query.directory,
            query.progress,
            "reading " + which + file.path().getFileName())) {
      offered.addAll(reading.offered());
      leftOut.addAll(reading.leftOut());
      profiles.add(attribute(unmixed(reading.profile(), files), query));
    }
    return profiles;
  }

  static Profile attribute(Profile raw, Query query) {
    return query.raw ? raw : Corrections.apply(raw, query.progress);
  }
}
