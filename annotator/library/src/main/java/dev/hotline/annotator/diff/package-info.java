/**
 * Compares two profiles: the cost per run of each line and method, and the JIT's decisions. It
 * builds on the tallies, and renders nothing.
 */
@NullMarked
package dev.hotline.annotator.diff;

import org.jspecify.annotations.NullMarked;
