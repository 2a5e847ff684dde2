package dev.hotline.annotator.diff.match;

import java.util.Map;

/**
 * Where the lines of one method went.
 *
 * @param moved for each earlier line that is still there, the later one
 * @param joined for the later lines of a statement that was wrapped anew, the first of them
 */
record LinePairs(Map<Integer, Integer> moved, Map<Integer, Integer> joined) {}
