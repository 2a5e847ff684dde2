package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.SourceFile;
import java.util.List;

/** The cost of one file, with its lines and its methods, hottest first. */
public record FileCost(
    SourceFile file, Cost cost, List<LineCost> lines, List<MethodCost> methods) {}
