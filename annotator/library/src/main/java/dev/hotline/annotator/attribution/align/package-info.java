/**
 * Aligns the steps of compiled code with the bytecodes of its inline tree, under one cost function.
 * It knows nothing of samples.
 */
@NullMarked
package dev.hotline.annotator.attribution.align;

import org.jspecify.annotations.NullMarked;
