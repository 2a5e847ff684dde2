package dev.hotline.api;

import java.util.Map;
import java.util.Optional;

/**
 * A line of the user's own code, whose self includes the library time that it asked for.
 *
 * @param why that self by kind of cost, such as {@code memory}, largest first
 * @param cause the leading kind, where the evidence carries it
 * @param callee the method outside the user's code that took most of its library time
 */
public record OwnLine(
    Line line, Map<String, Long> why, Optional<String> cause, Optional<String> callee) {}
