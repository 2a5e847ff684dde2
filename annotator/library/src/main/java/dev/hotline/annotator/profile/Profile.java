package dev.hotline.annotator.profile;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The selected samples of one event, from any number of recordings.
 *
 * @param classes by name; a foreign recording may have none
 * @param versions all versions of each class that ran in more than one
 * @param diagnostics what was wrong with the input
 * @param idle the samples of idle threads, once they are told from the others
 */
public record Profile(
    Event event,
    Unit unit,
    List<Recording> recordings,
    StackTree stacks,
    List<Sample> samples,
    Map<String, ClassInfo> classes,
    Map<String, List<ClassInfo>> versions,
    Counted counted,
    List<Diagnostic> diagnostics,
    List<Sample> idle) {
  public Profile {
    idle = List.copyOf(idle);
    recordings = List.copyOf(recordings);
    samples = samples instanceof Samples ? samples : List.copyOf(samples);
    classes = Map.copyOf(classes);
    versions = Map.copyOf(versions);
    diagnostics = List.copyOf(diagnostics);
    long weight = 0;
    for (Sample sample : samples) {
      weight = Math.addExact(weight, sample.weight()); // No sum in a view can then overflow.
      Objects.checkIndex(sample.recording(), recordings.size());
      Objects.checkIndex(sample.stack(), stacks.size());
      if (sample.count() < 0 || sample.weight() < 0) {
        throw new IllegalArgumentException("a negative count or weight in " + sample);
      }
    }
  }

  /** One whose idle threads are still among the others. */
  public Profile(
      Event event,
      Unit unit,
      List<Recording> recordings,
      StackTree stacks,
      List<Sample> samples,
      Map<String, ClassInfo> classes,
      Map<String, List<ClassInfo>> versions,
      Counted counted,
      List<Diagnostic> diagnostics) {
    this(
        event,
        unit,
        recordings,
        stacks,
        samples,
        classes,
        versions,
        counted,
        diagnostics,
        List.of());
  }

  /** Whether the sample's thread was waiting, for a lock or for anything else. */
  public boolean isWait(Sample sample) {
    return event == Event.LOCK || Marks.isWaiting(stacks, sample.stack());
  }

  /** Whether a clock stopped the thread at some instruction, whose line the JVM may get wrong. */
  public boolean wasInterrupted(Sample sample) {
    return event.isTimed() && !isWait(sample);
  }

  /** What turns a weight, as a recording has it, into this profile's unit. */
  public long scaleOf(Recording recording) {
    return event.isTimed() && unit == Unit.NANOSECONDS ? recording.nanosPerSample() : 1;
  }

  /** The timelines of all recordings as one, less the idle samples whose times are kept. */
  public Timeline timeline() {
    Timeline.Builder all = new Timeline.Builder();
    recordings.forEach(recording -> all.add(recording.timeline(), scaleOf(recording)));
    for (Sample sample : idle) {
      Activity activity = Activity.of(sample.role(), stacks, sample.stack());
      for (int part = 0; part < sample.when().size(); part++) {
        all.add(sample.when().slice(part), activity, -sample.when().weight(part));
      }
    }
    return all.build();
  }

  /** The benchmarks that its recordings are of. An empty name stands for those of none. */
  public List<String> benchmarks() {
    return recordings.stream().map(Recording::benchmark).distinct().toList();
  }

  /** What its operations are, for each way in which they were counted. */
  public List<String> operationNames() {
    return recordings.stream().map(it -> it.run().text(Fact.PER)).distinct().toList();
  }

  /**
   * The work that its samples did, in all runs together. It is empty, and never 0, unless every run
   * knows its own and all count the same thing.
   */
  public OptionalLong operations() {
    List<Repeat> runs = Repeat.in(recordings);
    if (benchmarks().size() > 1
        || operationNames().size() > 1
        || runs.stream().anyMatch(run -> run.operations().isEmpty())) {
      return OptionalLong.empty();
    }
    long all = runs.stream().mapToLong(it -> it.operations().getAsLong()).reduce(0, Math::addExact);
    return all > 0 ? OptionalLong.of(all) : OptionalLong.empty();
  }

  public List<Recording> sampledRecordings() {
    return recordings.stream().filter(it -> it.samples() > 0).toList();
  }

  /** The compiled code that a sample was in, if that is stored and can be read. */
  public @Nullable CompiledCode readableCodeOf(Sample sample) {
    Recording recording = recordings.get(sample.recording());
    return recording.hasReadableCode() ? recording.code().get(sample.code()) : null;
  }

  /** The source file of a class, by its own description alone. */
  public SourceFile fileOf(String className) {
    return SourceFile.of(className, classes.get(className));
  }

  /** The stored file of one version of a class. */
  public Optional<ClassBytes> classFile(String className, long hash) {
    return recordings.stream()
        .flatMap(it -> it.classFiles().getOrDefault(className, List.of()).stream())
        .filter(file -> file.hash() == hash)
        .findFirst();
  }

  /** That of all a run's samples. */
  public long weightOf(Repeat run) {
    return samples.stream()
        .filter(sample -> run.recordings().contains(sample.recording()))
        .mapToLong(Sample::weight)
        .sum();
  }

  /** This profile without what came before each recording's first operation, if it kept times. */
  public Profile sinceFirstOperation() {
    Samples.Builder later = new Samples.Builder();
    long leftOut = 0;
    for (Sample sample : samples) {
      Sample part = sample.since(recordings.get(sample.recording()).firstBusySlice());
      leftOut += sample.weight() - part.weight();
      if (part.weight() > 0) {
        later.add(part);
      }
    }
    return leftOut == 0
        ? this
        : with(stacks, later.build()).plus(List.of(Diagnostic.of(DiagnosticKind.START_LEFT_OUT)));
  }

  /** This profile with only some of its recordings, given by their indexes. */
  public Profile only(List<Integer> kept) {
    Samples.Builder some = new Samples.Builder();
    for (Sample sample : samples) {
      int index = kept.indexOf(sample.recording());
      if (index >= 0) {
        some.add(sample.of(index));
      }
    }
    List<Recording> theirs = kept.stream().map(recordings::get).toList();
    return new Profile(
        event, unit, theirs, stacks, some.build(), classes, versions, counted, diagnostics);
  }

  /** This profile with its samples at other stacks. */
  public Profile with(StackTree newStacks, List<Sample> newSamples) {
    return new Profile(
        event,
        unit,
        recordings,
        newStacks,
        newSamples,
        classes,
        versions,
        counted,
        diagnostics,
        idle);
  }

  /** This profile with its samples in another unit. */
  public Profile with(Unit newUnit, List<Sample> newSamples) {
    return new Profile(
        event,
        newUnit,
        recordings,
        stacks,
        newSamples,
        classes,
        versions,
        counted,
        diagnostics,
        idle);
  }

  public Profile plus(List<Diagnostic> more) {
    List<Diagnostic> all = Stream.concat(diagnostics.stream(), more.stream()).toList();
    return new Profile(
        event, unit, recordings, stacks, samples, classes, versions, counted, all, idle);
  }

  /** This profile with some of its samples set aside as idle. */
  public Profile parted(List<Sample> busy, List<Sample> newIdle) {
    return new Profile(
        event, unit, recordings, stacks, busy, classes, versions, counted, diagnostics, newIdle);
  }
}
