/**
 * Finds the code that is hot now, and has the JVM discard it without stranding a frame. It reads
 * windows, and uses {@code code} and {@code host}.
 */
@NullMarked
package dev.hotline.agent.hot;

import org.jspecify.annotations.NullMarked;
