package dev.hotline.annotator.profile;

import dev.hotline.format.JitLog;
import java.util.List;
import java.util.Map;

/**
 * What a recording says about the JIT's work.
 *
 * @param logs in their order; none without {@code --inlining}
 * @param firstSlices by the id of a piece of compiled code, the slice of its first sample
 */
public record JitHistory(List<JitLog> logs, Map<Long, Integer> firstSlices) {
  public static final JitHistory NONE = new JitHistory(List.of(), Map.of());

  public JitHistory {
    logs = List.copyOf(logs);
    firstSlices = Map.copyOf(firstSlices);
  }

  public boolean isLogged() {
    return !logs.isEmpty();
  }
}
