package dev.hotline.annotator.diff.match;

import java.util.Map;
import java.util.Set;

/**
 * Where the lines of one method went.
 *
 * @param moved for each earlier line that is still there, the later one
 * @param joined for the later lines of a statement that was wrapped anew, the first of them
 * @param edited the later lines that are known to have new code
 * @param same whether the method is known to have the code that it had
 */
record LinePairs(
    Map<Integer, Integer> moved, Map<Integer, Integer> joined, Set<Integer> edited, boolean same) {}
