/** Writes a tally's stacks in the formats of other tools. It alone uses their libraries. */
@NullMarked
package dev.hotline.annotator.render.export;

import org.jspecify.annotations.NullMarked;
