/** Measures how often Hotline names the cause of programs that have one known cause each. */
@NullMarked
package dev.hotline.bench.causes;

import org.jspecify.annotations.NullMarked;
