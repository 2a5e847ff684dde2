/**
 * Says where in the source each frame of a profile is, with source maps followed and the versions
 * of a class told apart. It uses only {@code profile} and what lies below that.
 */
@NullMarked
package dev.hotline.annotator.locate;

import org.jspecify.annotations.NullMarked;
