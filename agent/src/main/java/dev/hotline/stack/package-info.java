/**
 * What a sample is made of: methods, frames, the tree of distinct stacks, and the frames that mark
 * a sample. It uses only {@code util}, and knows nothing of how a stack is stored.
 */
@NullMarked
package dev.hotline.stack;

import org.jspecify.annotations.NullMarked;
