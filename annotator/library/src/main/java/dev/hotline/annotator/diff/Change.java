package dev.hotline.annotator.diff;

import dev.hotline.annotator.diff.stats.Verdict;

/** The self per run of a line, a method or a row without a line, on both sides. */
public record Change<T>(T subject, Verdict verdict) {}
