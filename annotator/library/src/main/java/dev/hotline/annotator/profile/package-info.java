/**
 * The immutable model that lies between all readers and all views. Of the other packages here it
 * uses only {@code diagnostic}.
 */
@NullMarked
package dev.hotline.annotator.profile;

import org.jspecify.annotations.NullMarked;
