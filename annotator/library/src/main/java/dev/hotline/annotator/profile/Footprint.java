package dev.hotline.annotator.profile;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;

/**
 * What a profile says of the text that a source file had when it was compiled.
 *
 * @param spans of the sampled methods
 * @param names what the bytecode of each line refers to, in any method of the sampled classes
 */
public record Footprint(List<MethodSpan> spans, SortedMap<Integer, Set<String>> names) {
  public static final Footprint NONE = new Footprint(List.of(), Collections.emptySortedMap());

  /** Whether nothing of the file was sampled. */
  public boolean isEmpty() {
    return spans.isEmpty();
  }
}
