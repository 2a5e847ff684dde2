/**
 * Decodes x86-64 into the terms of the package {@code machine}, with the sequences that HotSpot
 * emits there. No other package knows x86.
 */
@NullMarked
package dev.hotline.annotator.attribution.x86;

import org.jspecify.annotations.NullMarked;
