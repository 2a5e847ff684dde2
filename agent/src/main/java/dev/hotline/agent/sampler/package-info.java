/**
 * The engines that take samples, and the ladder that picks one. They write to the listener, and no
 * other package names async-profiler's API.
 */
@NullMarked
package dev.hotline.agent.sampler;

import org.jspecify.annotations.NullMarked;
