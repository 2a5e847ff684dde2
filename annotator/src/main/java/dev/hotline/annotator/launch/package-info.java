/** Starts a command with the agent in its JVMs, and stands between it and the user's signals. */
@NullMarked
package dev.hotline.annotator.launch;

import org.jspecify.annotations.NullMarked;
