package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;
import java.util.function.Predicate;

/**
 * What a tally lists.
 *
 * @param thresholdPercent files below it are left out
 * @param inclusive whether the threshold goes by a file's total, and not by its self
 */
public record View(
    Predicate<Method> methods,
    Predicate<SourceFile> files,
    double thresholdPercent,
    boolean inclusive,
    SortKey order) {
  public static final View ALL = new View(method -> true, file -> true, 0, false);

  public View(
      Predicate<Method> methods,
      Predicate<SourceFile> files,
      double thresholdPercent,
      boolean inclusive) {
    this(methods, files, thresholdPercent, inclusive, SortKey.SELF);
  }

  View withMethods(Predicate<Method> others) {
    return new View(others, files, thresholdPercent, inclusive, order);
  }

  /** The same methods and files, however small their share. */
  public View withoutThreshold() {
    return new View(methods, files, 0, false);
  }
}
