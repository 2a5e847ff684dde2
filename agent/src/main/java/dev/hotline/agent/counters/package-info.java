/**
 * Counts how often each line runs, by adding probes to bytecode. Only this package names Byte
 * Buddy, and none of it is loaded unless counting is asked for.
 */
@NullMarked
package dev.hotline.agent.counters;

import org.jspecify.annotations.NullMarked;
