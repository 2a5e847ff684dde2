/**
 * What differs between Linux, macOS and Windows, behind {@link
 * dev.hotline.cli.system.OperatingSystem}. It uses no other package of the command line.
 */
@NullMarked
package dev.hotline.cli.system;

import org.jspecify.annotations.NullMarked;
