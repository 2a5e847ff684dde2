/** Gets the agent into a JVM: by starting a command with it, or by attaching to one that runs. */
@NullMarked
package dev.hotline.cli.launch;

import org.jspecify.annotations.NullMarked;
