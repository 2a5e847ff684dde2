/** The build's last step on the agent's jar. It is not in that jar, and uses nothing of Hotline. */
@NullMarked
package dev.hotline.build;

import org.jspecify.annotations.NullMarked;
