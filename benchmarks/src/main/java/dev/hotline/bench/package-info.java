/**
 * The benchmarks behind the figures in the manual. They drive Hotline only through its command
 * line, as a user would, and drive its peers the same way.
 */
@NullMarked
package dev.hotline.bench;

import org.jspecify.annotations.NullMarked;
