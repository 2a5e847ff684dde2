/**
 * Finds where the methods and lines of one version of a program are in another, from what two
 * profiles hold, or from two texts. It never reads a file.
 */
@NullMarked
package dev.hotline.annotator.diff.match;

import org.jspecify.annotations.NullMarked;
