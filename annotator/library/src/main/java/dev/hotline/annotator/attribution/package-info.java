/**
 * Moves each sample to the line that took the time, and says how sure it is. It takes a profile and
 * gives a profile, with no sample lost or invented.
 */
@NullMarked
package dev.hotline.annotator.attribution;

import org.jspecify.annotations.NullMarked;
