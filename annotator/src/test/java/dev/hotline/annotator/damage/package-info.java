/**
 * Gives the real commands damaged and hostile input. Each test is seeded, and {@code -Deffort=100}
 * makes it try a hundred times as much.
 */
package dev.hotline.annotator.damage;
