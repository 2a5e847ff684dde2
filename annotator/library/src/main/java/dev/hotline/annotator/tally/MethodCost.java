package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.SourceMethod;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;

/**
 * The cost of one method's code in one file.
 *
 * @param firstLine the line of its first statement or its lowest sampled line, or 0 if it has none
 */
public record MethodCost(SourceFile file, Method method, int firstLine, Cost cost) {
  public SourceMethod sourceMethod() {
    return new SourceMethod(file, method);
  }
}
