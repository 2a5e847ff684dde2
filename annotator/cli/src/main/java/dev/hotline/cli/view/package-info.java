/** The commands that read profiles. Each turns its options into a query and a report. */
@NullMarked
package dev.hotline.cli.view;

import org.jspecify.annotations.NullMarked;
