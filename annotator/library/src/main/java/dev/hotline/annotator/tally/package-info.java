/**
 * The third stage, and the one place that sums a profile. {@code Charges} says which line each
 * sample counts for, and each tally sums that by line, call, stack or instruction.
 */
@NullMarked
package dev.hotline.annotator.tally;

import org.jspecify.annotations.NullMarked;
