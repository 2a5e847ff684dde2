/**
 * Sums what the JIT made of each call in the source, from {@code jit}'s decisions and the tally's
 * charges.
 */
@NullMarked
package dev.hotline.annotator.inlining;

import org.jspecify.annotations.NullMarked;
