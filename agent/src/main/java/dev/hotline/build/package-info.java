/** The build's last step on both jars. It is in neither, and uses nothing of Hotline. */
@NullMarked
package dev.hotline.build;

import org.jspecify.annotations.NullMarked;
