package dev.hotline.bench.libraries;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The samples that a check could judge, and what was wrong with those that failed it. */
record Mistakes(long samples, Map<String, Long> wrong) {
  static final int FEWEST_SAMPLES = 100;

  Mistakes {
    wrong = new TreeMap<>(wrong);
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
        .toList();
  }
}
