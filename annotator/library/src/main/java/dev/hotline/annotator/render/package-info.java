/**
 * The last stage. This package has the words and tables that all views share, and each package
 * below it one kind of output. None sums, and none sees a sample.
 */
@NullMarked
package dev.hotline.annotator.render;

import org.jspecify.annotations.NullMarked;
