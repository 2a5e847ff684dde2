/**
 * The first stage. It reads each Hotline profile or foreign JFR recording into a {@code Profile}
 * with the JVM's own lines, and merges such profiles.
 */
@NullMarked
package dev.hotline.annotator.read;

import org.jspecify.annotations.NullMarked;
