/** A Spring Boot service under load, with Hotline and with async-profiler side by side. */
@NullMarked
package dev.hotline.bench.service;

import org.jspecify.annotations.NullMarked;
