/** What all commands share: their arguments, their streams and their help. */
@NullMarked
package dev.hotline.cli.command;

import org.jspecify.annotations.NullMarked;
