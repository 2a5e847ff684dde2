package dev.hotline.annotator.profile;

import dev.hotline.format.MethodCounts;
import java.util.List;
import java.util.Map;

/**
 * The exact counts that go with a profile's samples.
 *
 * @param asked what each recording was asked to count; none if nothing was counted
 * @param skipped the reason and the remedy, by the name of what was left uncounted
 * @param lenders how many other recordings they are from, which left the samples undistorted
 */
public record Counted(
    List<String> asked, List<MethodCounts> methods, Map<String, String> skipped, int lenders) {
  public static final Counted NONE = new Counted(List.of(), List.of(), Map.of(), 0);

  public Counted {
    asked = List.copyOf(asked);
    methods = List.copyOf(methods);
    skipped = Map.copyOf(skipped);
  }

  public boolean borrowed() {
    return lenders > 0;
  }
}
