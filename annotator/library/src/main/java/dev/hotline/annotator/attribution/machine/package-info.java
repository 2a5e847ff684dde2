/**
 * Compiled code in terms that hold for any processor: its instructions, the flow of control and of
 * values, and the steps that stem from bytecodes. It knows no instruction set and no bytecode.
 */
@NullMarked
package dev.hotline.annotator.attribution.machine;

import org.jspecify.annotations.NullMarked;
