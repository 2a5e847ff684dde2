/**
 * Joins the JIT's logged decisions with the debug records of its code and with the samples. It
 * knows methods and bytecode indexes, and nothing of source files.
 */
@NullMarked
package dev.hotline.annotator.jit;

import org.jspecify.annotations.NullMarked;
