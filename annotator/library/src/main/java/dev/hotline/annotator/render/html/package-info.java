/**
 * Renders tallies as one HTML page. Each {@code Part} is JSON for the page's script, which lies
 * with its style and its template among this package's resources.
 */
@NullMarked
package dev.hotline.annotator.render.html;

import org.jspecify.annotations.NullMarked;
