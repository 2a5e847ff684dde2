/**
 * What the agent needs from the process that it is a guest in: threads, temporary files and facts
 * about the machine. It uses only {@code format}.
 */
@NullMarked
package dev.hotline.agent.host;

import org.jspecify.annotations.NullMarked;
