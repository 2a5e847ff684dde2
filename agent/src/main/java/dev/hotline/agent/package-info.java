/**
 * The agent's entry, its options and the life of a recording. It only records: whatever can wait or
 * go wrong is left to the annotator.
 */
@NullMarked
package dev.hotline.agent;

import org.jspecify.annotations.NullMarked;
