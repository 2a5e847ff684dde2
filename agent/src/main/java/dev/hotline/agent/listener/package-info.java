/**
 * The buffer that samples pass through, and the organizer that sums them into windows. It uses only
 * {@code format}.
 */
@NullMarked
package dev.hotline.agent.listener;

import org.jspecify.annotations.NullMarked;
