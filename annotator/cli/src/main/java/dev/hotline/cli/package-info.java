/**
 * The command line. It parses arguments and picks exit codes, and of the library it sees only
 * {@code dev.hotline.api}.
 */
@NullMarked
package dev.hotline.cli;

import org.jspecify.annotations.NullMarked;
