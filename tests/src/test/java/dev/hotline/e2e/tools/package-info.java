/** The distribution, and its use from build tools and IDEs. */
@NullMarked
package dev.hotline.e2e.tools;

import org.jspecify.annotations.NullMarked;
