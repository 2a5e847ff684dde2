/**
 * Decodes x86-64 as HotSpot emits it, and follows its control flow and data flow. It knows nothing
 * of bytecode.
 */
@NullMarked
package dev.hotline.annotator.attribution.x86;

import org.jspecify.annotations.NullMarked;
