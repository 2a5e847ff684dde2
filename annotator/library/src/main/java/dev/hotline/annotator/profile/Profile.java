package dev.hotline.annotator.profile;

import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The selected samples of one event, from any number of recordings.
 *
 * @param classes by name; a foreign recording may have none
 * @param versions all versions of each class that ran in more than one
 * @param warnings what was wrong with the input, each with its remedy
 */
public record Profile(
    Event event,
    Unit unit,
    List<Recording> recordings,
    StackTree stacks,
    List<Sample> samples,
    Timeline timeline,
    Map<String, ClassInfo> classes,
    Map<String, List<ClassInfo>> versions,
    Counted counted,
    List<String> warnings) {
  public Profile {
    recordings = List.copyOf(recordings);
    samples = samples instanceof Samples ? samples : List.copyOf(samples);
    classes = Map.copyOf(classes);
    versions = Map.copyOf(versions);
    warnings = List.copyOf(warnings);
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

  /** Whether the sample's thread was waiting, for a lock or for anything else. */
  public boolean isWait(Sample sample) {
    return event == Event.LOCK || Marks.isWaiting(stacks, sample.stack());
  }

  /** Whether a clock stopped the thread at some instruction, whose line the JVM may get wrong. */
  public boolean wasInterrupted(Sample sample) {
    return event.isTimed() && !isWait(sample);
  }

  /** This profile with its samples at other stacks. */
  public Profile with(StackTree newStacks, List<Sample> newSamples) {
    return new Profile(
        event,
        unit,
        recordings,
        newStacks,
        newSamples,
        timeline,
        classes,
        versions,
        counted,
        warnings);
  }

  public Profile withWarnings(List<String> more) {
    List<String> all = Stream.concat(warnings.stream(), more.stream()).toList();
    return new Profile(
        event, unit, recordings, stacks, samples, timeline, classes, versions, counted, all);
  }

  public Profile withCounted(Counted counts) {
    return new Profile(
        event, unit, recordings, stacks, samples, timeline, classes, versions, counts, warnings);
  }
}
