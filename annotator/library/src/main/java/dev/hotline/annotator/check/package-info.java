/**
 * Looks at a whole profile for reasons to doubt its figures, and reports them as diagnostics. It
 * uses only {@code profile} and what lies below that.
 */
@NullMarked
package dev.hotline.annotator.check;

import org.jspecify.annotations.NullMarked;
