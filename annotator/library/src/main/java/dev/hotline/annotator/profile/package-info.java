/**
 * The immutable model that lies between all readers and all views. It uses only {@code format} and
 * {@code bytecode}.
 */
@NullMarked
package dev.hotline.annotator.profile;

import org.jspecify.annotations.NullMarked;
