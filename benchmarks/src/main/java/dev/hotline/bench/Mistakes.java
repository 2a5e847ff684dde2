package dev.hotline.bench;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The samples that a check could judge, and what was wrong with those that failed it. */
final class Mistakes {
  static final int FEWEST_SAMPLES = 100;

  private final long samples;
  private final Map<String, Long> wrong;

  Mistakes(long samples, Map<String, Long> wrong) {
    this.samples = samples;
    this.wrong = new TreeMap<>(wrong);
  }

  long samples() {
    return samples;
  }

  boolean hasEnoughSamples() {
    return samples >= FEWEST_SAMPLES;
  }

  double percent() {
    return 100.0 * wrong.values().stream().mapToLong(Long::longValue).sum() / Math.max(1, samples);
  }

  /** The mistakes with the most samples, each with their number. */
  List<String> commonest(int most) {
    return wrong.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(most)
        .map(mistake -> "`" + mistake.getKey() + "` (" + mistake.getValue() + ")")
        .collect(Collectors.toList());
  }
}
