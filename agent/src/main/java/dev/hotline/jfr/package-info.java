/**
 * Turns JFR chunks, from the JDK or from async-profiler, into the records of {@code format}. The
 * agent drains its samplers with it, and the annotator reads foreign recordings.
 */
@NullMarked
package dev.hotline.jfr;

import org.jspecify.annotations.NullMarked;
