/** Tells a change from chance. It knows costs per run, and nothing of what they belong to. */
@NullMarked
package dev.hotline.annotator.diff.stats;

import org.jspecify.annotations.NullMarked;
