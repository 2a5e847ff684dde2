/**
 * Finds the source file of a class, with one small class for each kind of place. It uses only
 * {@code profile} and {@code format}.
 */
@NullMarked
package dev.hotline.annotator.source;

import org.jspecify.annotations.NullMarked;
