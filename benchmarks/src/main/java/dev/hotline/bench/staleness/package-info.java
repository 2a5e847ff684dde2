/** Measures how often Hotline calls a fresh source stale, and how often it misses an edit. */
@NullMarked
package dev.hotline.bench.staleness;

import org.jspecify.annotations.NullMarked;
