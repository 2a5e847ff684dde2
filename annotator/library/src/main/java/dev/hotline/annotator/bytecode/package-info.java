/** The one model of class files and of their methods' bytecode. It uses only the format. */
@NullMarked
package dev.hotline.annotator.bytecode;

import org.jspecify.annotations.NullMarked;
