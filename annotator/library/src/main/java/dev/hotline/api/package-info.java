/**
 * Hotline's analysis for other programs, and the only package that they may use. Begin with {@link
 * dev.hotline.api.Analysis}. The message of each {@code IOException} has a cause and a remedy.
 */
@NullMarked
package dev.hotline.api;

import org.jspecify.annotations.NullMarked;
