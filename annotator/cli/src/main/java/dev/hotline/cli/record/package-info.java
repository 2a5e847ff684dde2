/**
 * The commands that record. They start or attach through {@code launch}, and end with a summary.
 */
@NullMarked
package dev.hotline.cli.record;

import org.jspecify.annotations.NullMarked;
