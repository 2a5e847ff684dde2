/**
 * Decodes arm64's instruction set, A64, into the terms of the package {@code machine}, with the
 * sequences that HotSpot emits there. No other package knows arm64.
 */
@NullMarked
package dev.hotline.annotator.attribution.arm64;

import org.jspecify.annotations.NullMarked;
