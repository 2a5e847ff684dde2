/**
 * What the benchmarks share: JDKs, processes, the profilers under comparison, and statistics. It
 * uses no benchmark.
 */
@NullMarked
package dev.hotline.bench.harness;

import org.jspecify.annotations.NullMarked;
