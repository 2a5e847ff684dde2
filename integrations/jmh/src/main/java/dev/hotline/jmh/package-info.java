/**
 * The profiler for JMH. It lies on the class path of the user's benchmarks, so it brings no
 * library: Hotline's own jar is a resource, which only a process of its own runs. Of Hotline's
 * packages it may use {@code dev.hotline.api}, and that only in {@link dev.hotline.jmh.Analyst}.
 */
@NullMarked
package dev.hotline.jmh;

import org.jspecify.annotations.NullMarked;
