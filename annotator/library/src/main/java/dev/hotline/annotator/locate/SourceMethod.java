package dev.hotline.annotator.locate;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;

/** The code that a method has in one file. Inlining by a compiler can give it several. */
public record SourceMethod(SourceFile file, Method method) {}
