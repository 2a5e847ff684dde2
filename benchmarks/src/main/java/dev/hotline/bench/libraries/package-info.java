/**
 * Finds wrong lines in public libraries, where no cost is known: lines that never ran, and
 * instructions that were planted.
 */
@NullMarked
package dev.hotline.bench.libraries;

import org.jspecify.annotations.NullMarked;
