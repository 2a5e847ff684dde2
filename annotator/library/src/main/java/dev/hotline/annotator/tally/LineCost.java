package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;

/**
 * The cost of one line.
 *
 * @param line 0 for the samples of the file that have no line
 * @param method the hottest of the methods that have code on the line
 */
public record LineCost(SourceFile file, int line, Method method, Cost cost) {}
