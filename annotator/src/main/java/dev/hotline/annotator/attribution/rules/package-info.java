/**
 * The rules that give an instruction its bytecode. Each follows from how the JIT works, and gives
 * no answer where it has no evidence.
 */
@NullMarked
package dev.hotline.annotator.attribution.rules;

import org.jspecify.annotations.NullMarked;
