/**
 * Gives the real commands damaged and hostile input. Each test is seeded, and {@code -Deffort=100}
 * makes it try a hundred times as much. {@code -Dprofile=FILE} and {@code -Djfr=FILE} name other
 * files to damage.
 */
package dev.hotline.cli.damage;
