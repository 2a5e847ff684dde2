/**
 * Runs the packaged jars as real processes in a {@link dev.hotline.e2e.harness.Sandbox}. The
 * programs that the tests profile are in {@code src/test/java11}.
 */
@NullMarked
package dev.hotline.e2e.harness;

import org.jspecify.annotations.NullMarked;
