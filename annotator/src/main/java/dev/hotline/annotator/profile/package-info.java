/** The immutable model that lies between all readers and all views. It uses only {@code format}. */
@NullMarked
package dev.hotline.annotator.profile;

import org.jspecify.annotations.NullMarked;
