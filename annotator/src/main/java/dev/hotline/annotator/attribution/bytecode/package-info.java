/**
 * The data flow of bytecode, through locals and inlined calls. It knows nothing of machine code.
 */
@NullMarked
package dev.hotline.annotator.attribution.bytecode;

import org.jspecify.annotations.NullMarked;
