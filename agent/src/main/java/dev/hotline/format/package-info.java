/**
 * The profile file: its blocks, their framing, and how they are written and read. The agent and the
 * annotator both use it, and it uses only {@code stack} and {@code util}.
 */
@NullMarked
package dev.hotline.format;

import org.jspecify.annotations.NullMarked;
