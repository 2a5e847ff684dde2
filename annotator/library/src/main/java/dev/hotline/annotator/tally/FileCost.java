package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.SourceFile;
import java.util.List;

/**
 * The cost of one file, with its lines and its methods, hottest first.
 *
 * @param stripped whether a class that has a self in it was compiled without line numbers
 */
public record FileCost(
    SourceFile file, Cost cost, List<LineCost> lines, List<MethodCost> methods, boolean stripped) {}
