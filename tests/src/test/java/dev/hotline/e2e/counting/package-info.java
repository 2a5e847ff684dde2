/** Exact counts, against the comments in the programs that are counted. */
@NullMarked
package dev.hotline.e2e.counting;

import org.jspecify.annotations.NullMarked;
