package dev.hotline.annotator.profile;

import dev.hotline.format.ClassInfo;
import dev.hotline.format.StackTree;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The selected samples of one event, from any number of recordings.
 *
 * @param classes by name; a foreign recording may have none
 * @param warnings what was wrong with the input, each with its remedy
 */
public record Profile(
    Unit unit,
    List<Recording> recordings,
    StackTree stacks,
    List<Sample> samples,
    Map<String, ClassInfo> classes,
    List<String> warnings) {
  public Profile {
    recordings = List.copyOf(recordings);
    samples = List.copyOf(samples);
    classes = Map.copyOf(classes);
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
    return new Profile(unit, recordings, newStacks, newSamples, classes, warnings);
  }
}
