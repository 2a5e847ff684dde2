package dev.hotline.annotator.editor;

import dev.hotline.annotator.diff.match.ByText;
import dev.hotline.annotator.profile.Footprint;
import dev.hotline.annotator.profile.MovedLine;
import dev.hotline.annotator.source.Realignment;
import dev.hotline.annotator.source.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The earliest text that is known of a file. Every later text is held against this one, and not
 * against the one before it, so no error adds up and an undo restores all.
 *
 * @param realigned where the compiled lines are in it, unless it is the text that was compiled
 */
record Baseline(Source source, Optional<Map<Integer, MovedLine>> realigned) {
  private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\x00-\\x7F]");

  /** Takes whether the text may have been saved after its classes were recorded. */
  static Baseline of(Source source, Footprint footprint, boolean isNewer) {
    return new Baseline(
        source,
        isNewer || Realignment.isNeeded(source, footprint)
            ? Optional.of(Realignment.of(source, footprint))
            : Optional.empty());
  }

  LinesNow follow(Source text) {
    List<String> before = source.lines();
    List<String> after = text.lines();
    // The editor knows the file's charset, and we may have guessed another.
    boolean misread = before.stream().anyMatch(line -> line.indexOf('\uFFFD') >= 0);
    return new LinesNow(
        text,
        realigned,
        misread ? ByText.match(ascii(before), ascii(after)) : ByText.match(before, after));
  }

  private static List<String> ascii(List<String> lines) {
    return lines.stream().map(line -> BEYOND_ASCII.matcher(line).replaceAll("")).toList();
  }
}
