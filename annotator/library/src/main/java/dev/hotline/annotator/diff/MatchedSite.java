package dev.hotline.annotator.diff;

import dev.hotline.annotator.locate.Site;
import java.util.Optional;

/**
 * Where a line or a method is on each side. It may have no samples on a side that has it.
 *
 * @param site the later one, unless it is removed. A line's method is its hottest.
 * @param earlier the earlier one, if it was on any stack there
 * @param removed whether its file was edited, and nothing in the later version matches it
 */
public record MatchedSite(Site site, Optional<Site> earlier, boolean removed) {}
