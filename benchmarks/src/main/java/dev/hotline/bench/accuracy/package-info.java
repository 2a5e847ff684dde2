/** Holds profiles against kernels whose cost is known, by line, by method and between two runs. */
@NullMarked
package dev.hotline.bench.accuracy;

import org.jspecify.annotations.NullMarked;
