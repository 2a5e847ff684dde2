/**
 * Renders reports and comparisons as JSON. Its keys are a contract: add to them, and never change
 * one.
 */
@NullMarked
package dev.hotline.annotator.render.json;

import org.jspecify.annotations.NullMarked;
