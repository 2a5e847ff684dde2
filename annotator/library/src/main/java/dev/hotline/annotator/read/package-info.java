/**
 * Reads Hotline profiles and foreign JFR recordings into one {@code Profile}, keeping the samples
 * that a selection asks for.
 */
@NullMarked
package dev.hotline.annotator.read;

import org.jspecify.annotations.NullMarked;
