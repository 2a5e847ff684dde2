/**
 * A late attach: its accuracy, by the accuracy benchmark's scorer, and how much it slows its
 * target.
 */
@NullMarked
package dev.hotline.bench.attach;

import org.jspecify.annotations.NullMarked;
