/** Words a comparison for people, as plain text or as Markdown. */
@NullMarked
package dev.hotline.annotator.render.diff;

import org.jspecify.annotations.NullMarked;
