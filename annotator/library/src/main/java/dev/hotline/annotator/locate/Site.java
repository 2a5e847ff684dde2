package dev.hotline.annotator.locate;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;

/** Where a frame is in the source. */
public record Site(SourceFile file, int line, Method method) {
  public SourceLine sourceLine() {
    return new SourceLine(file, line);
  }

  public SourceMethod sourceMethod() {
    return new SourceMethod(file, method);
  }
}
