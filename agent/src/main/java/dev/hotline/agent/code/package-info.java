/**
 * Stores what the annotator needs to know about the code that was sampled, within a size cap. It
 * reads windows and writes blocks.
 */
@NullMarked
package dev.hotline.agent.code;

import org.jspecify.annotations.NullMarked;
