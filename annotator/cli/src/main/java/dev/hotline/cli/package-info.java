/** A class for each command. Only this package parses arguments and picks exit codes. */
@NullMarked
package dev.hotline.cli;

import org.jspecify.annotations.NullMarked;
