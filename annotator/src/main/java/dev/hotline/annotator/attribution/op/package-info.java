/** The kinds of operation that machine code and bytecode have in common. It uses nothing. */
@NullMarked
package dev.hotline.annotator.attribution.op;

import org.jspecify.annotations.NullMarked;
