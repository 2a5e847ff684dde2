package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Counted;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Counts;
import dev.hotline.format.MethodCounts;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps the latest counts of each method of each recording. */
final class CountsBuilder {
  private final Map<List<Integer>, MethodCounts> methods = new LinkedHashMap<>();
  private final List<MethodCounts> whole = new ArrayList<>();
  private final Map<String, String> skipped = new HashMap<>();

  void add(int recording, Counts counts) {
    counts.methods().forEach(method -> methods.put(List.of(recording, method.id()), method));
    skipped.putAll(counts.skipped());
    skipped.values().removeIf(String::isEmpty);
  }

  /** Adds those of recordings that have ended. */
  void add(Counted counted) {
    whole.addAll(counted.methods());
    skipped.putAll(counted.skipped());
  }

  Counted build(List<Recording> recordings) {
    List<String> asked =
        recordings.stream()
            .map(recording -> recording.run().text(Fact.COUNTED))
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();
    return new Counted(
        asked, Stream.concat(whole.stream(), methods.values().stream()).toList(), skipped, 0);
  }
}
