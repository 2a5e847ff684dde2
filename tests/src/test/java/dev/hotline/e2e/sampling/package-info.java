/** Each engine and event gives the right shares to the right lines. */
@NullMarked
package dev.hotline.e2e.sampling;

import org.jspecify.annotations.NullMarked;
