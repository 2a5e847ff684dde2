/** The command line on macOS and on Windows, or on Linux with what stands in for them. */
@NullMarked
package dev.hotline.e2e.systems;

import org.jspecify.annotations.NullMarked;
