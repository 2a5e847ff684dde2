package dev.hotline.annotator.editor;

import dev.hotline.annotator.profile.MovedLine;
import dev.hotline.annotator.source.Source;
import java.util.Map;
import java.util.Optional;

/**
 * Where the compiled lines of a file are in one text of it.
 *
 * @param toBaseline empty where the baseline is the text that was compiled
 */
public record LinesNow(
    Source text,
    Optional<Map<Integer, MovedLine>> toBaseline,
    Map<Integer, MovedLine> fromBaseline) {
  /** Where a compiled line is, unless it is gone. */
  public Optional<MovedLine> of(int compiled) {
    MovedLine first =
        toBaseline.isPresent() ? toBaseline.get().get(compiled) : new MovedLine(compiled, false);
    return first == null
        ? Optional.empty()
        : Optional.ofNullable(fromBaseline.get(first.number()))
            .map(it -> new MovedLine(it.number(), first.edited() || it.edited()));
  }
}
