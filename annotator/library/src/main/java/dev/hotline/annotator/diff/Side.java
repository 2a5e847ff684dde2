package dev.hotline.annotator.diff;

import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.tally.Tally;
import java.util.List;

/**
 * One of the two profiles of a comparison.
 *
 * @param name as the user gave it
 * @param runs its replicates
 * @param costs what each of them cost in all, or for each operation where both sides have those
 * @param operations those of each, or none unless all know theirs
 */
public record Side(
    String name, Tally tally, List<Repeat> runs, List<Double> costs, List<Double> operations) {}
