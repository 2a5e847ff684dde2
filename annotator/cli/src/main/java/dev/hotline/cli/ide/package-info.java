/**
 * Writes the configuration with which an IDE runs Hotline, and merges it into the user's files. It
 * uses only {@code format}.
 */
@NullMarked
package dev.hotline.cli.ide;

import org.jspecify.annotations.NullMarked;
