/**
 * What the agent and the annotator both need and that knows nothing of profiles: units, patterns,
 * and collections that leave no garbage in the target. It uses only the JDK.
 */
@NullMarked
package dev.hotline.util;

import org.jspecify.annotations.NullMarked;
