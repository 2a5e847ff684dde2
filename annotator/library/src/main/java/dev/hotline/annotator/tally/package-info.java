/**
 * The one place that sums a profile by line, method, file and stack. It uses only {@code profile},
 * {@code jit} and {@code format}.
 */
@NullMarked
package dev.hotline.annotator.tally;

import org.jspecify.annotations.NullMarked;
