/**
 * Tells the user's own code from its libraries, and which of its lines asked for a library's time,
 * and which threads are idle. It uses {@code locate}, {@code source} and what lies below them.
 */
@NullMarked
package dev.hotline.annotator.own;

import org.jspecify.annotations.NullMarked;
