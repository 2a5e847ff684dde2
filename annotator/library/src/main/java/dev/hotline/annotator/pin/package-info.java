/**
 * Forces the JIT's inlining decisions, in HotSpot's own commands and directives, and tells from a
 * profile whether they held. It builds on the tallies, and renders no view.
 */
@NullMarked
package dev.hotline.annotator.pin;

import org.jspecify.annotations.NullMarked;
