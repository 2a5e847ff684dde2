/** The time and memory that recording, counting and reporting take, each beside a baseline. */
@NullMarked
package dev.hotline.bench.speed;

import org.jspecify.annotations.NullMarked;
