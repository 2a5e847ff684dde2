package dev.hotline.annotator.locate;

import dev.hotline.annotator.profile.SourceFile;

/** A line of a file, whichever methods have code on it. */
public record SourceLine(SourceFile file, int number) {}
