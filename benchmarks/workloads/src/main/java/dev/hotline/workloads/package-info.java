/**
 * Programs that the benchmarks start. They run on every JDK that the agent supports, and use
 * nothing of Hotline.
 */
@NullMarked
package dev.hotline.workloads;

import org.jspecify.annotations.NullMarked;
