/**
 * Renders a tally as text, JSON, a listing or an export. It never sums, and never sees a sample.
 */
@NullMarked
package dev.hotline.annotator.report;

import org.jspecify.annotations.NullMarked;
