/**
 * The bytecode that went into one compilation: the method and all that was inlined, less what never
 * ran, with the distances and the flow of values between its bytecodes.
 */
@NullMarked
package dev.hotline.annotator.attribution.tree;

import org.jspecify.annotations.NullMarked;
