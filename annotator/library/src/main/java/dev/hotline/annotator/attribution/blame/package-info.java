/**
 * Finds the instruction that took the time, from the address at which the processor was
 * interrupted. It uses only the package {@code machine}, and knows nothing of lines.
 */
@NullMarked
package dev.hotline.annotator.attribution.blame;

import org.jspecify.annotations.NullMarked;
