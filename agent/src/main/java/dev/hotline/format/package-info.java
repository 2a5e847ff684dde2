/**
 * The profile file: its records, and how they are written and read. The agent and the annotator
 * both use it, and it uses nothing of either.
 */
@NullMarked
package dev.hotline.format;

import org.jspecify.annotations.NullMarked;
