package dev.hotline.annotator.profile;

import dev.hotline.format.ClassInfo;
import dev.hotline.format.StackTree;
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
    Unit unit,
    List<Recording> recordings,
    StackTree stacks,
    List<Sample> samples,
    Map<String, ClassInfo> classes,
    Map<String, List<ClassInfo>> versions,
    Counted counted,
    List<String> warnings) {
  public Profile {
    recordings = List.copyOf(recordings);
    samples = List.copyOf(samples);
    classes = Map.copyOf(classes);
    versions = Map.copyOf(versions);
    warnings = List.copyOf(warnings);
    for (Sample sample : samples) {
      Objects.checkIndex(sample.recording(), recordings.size());
      Objects.checkIndex(sample.stack(), stacks.size());
      if (sample.count() < 0 || sample.weight() < 0) {
        throw new IllegalArgumentException("a negative count or weight in " + sample);
      }
    }
  }

  /** This profile with its samples at other stacks. */
  public Profile with(StackTree newStacks, List<Sample> newSamples) {
    return new Profile(
        unit, recordings, newStacks, newSamples, classes, versions, counted, warnings);
  }

  public Profile withWarnings(List<String> more) {
    List<String> all = Stream.concat(warnings.stream(), more.stream()).toList();
    return new Profile(unit, recordings, stacks, samples, classes, versions, counted, all);
  }
}
