/**
 * End-to-end tests, which run the packaged jars as real processes in a {@link
 * dev.hotline.e2e.Sandbox}. The programs that they profile are in {@code src/test/java11}.
 */
@NullMarked
package dev.hotline.e2e;

import org.jspecify.annotations.NullMarked;
