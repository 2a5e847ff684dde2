/** A program under {@code run} or the bare agent behaves as it does alone, and gets its profile. */
@NullMarked
package dev.hotline.e2e.run;

import org.jspecify.annotations.NullMarked;
