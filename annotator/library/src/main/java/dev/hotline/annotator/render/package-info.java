/** Renders a tally as text, JSON or a listing. It never sums, and never sees a sample. */
@NullMarked
package dev.hotline.annotator.render;

import org.jspecify.annotations.NullMarked;
