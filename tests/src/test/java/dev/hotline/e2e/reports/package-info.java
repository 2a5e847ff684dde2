/** Reports of real recordings, ours and other tools'. */
@NullMarked
package dev.hotline.e2e.reports;

import org.jspecify.annotations.NullMarked;
