/** Renders source and machine code with their figures in the margin, in opannotate's layout. */
@NullMarked
package dev.hotline.annotator.render.listing;

import org.jspecify.annotations.NullMarked;
