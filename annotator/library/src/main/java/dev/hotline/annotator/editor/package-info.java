/**
 * Keeps a profile's figures ready for an editor, and follows their lines through its edits. It gets
 * finished tallies, and may use any other package.
 */
@NullMarked
package dev.hotline.annotator.editor;

import org.jspecify.annotations.NullMarked;
