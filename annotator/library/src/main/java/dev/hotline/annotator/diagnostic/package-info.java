/**
 * What is weak or wrong in a profile, as values. Any stage may report one, and only {@code render}
 * words them. It uses no other package.
 */
@NullMarked
package dev.hotline.annotator.diagnostic;

import org.jspecify.annotations.NullMarked;
