/** Renders reports and comparisons as text for a terminal, and as lines that editors link. */
@NullMarked
package dev.hotline.annotator.render.text;

import org.jspecify.annotations.NullMarked;
