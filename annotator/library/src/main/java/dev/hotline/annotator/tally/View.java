package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;
import dev.hotline.util.Glob;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a tally lists, and whom it charges.
 *
 * @param chargeTo patterns over class names; the innermost frame that matches gets a sample's self
 * @param thresholdPercent files below it are left out
 * @param inclusive whether the threshold goes by a file's total, and not by its self
 */
public record View(
    List<Glob> chargeTo,
    Predicate<Method> methods,
    Predicate<SourceFile> files,
    double thresholdPercent,
    boolean inclusive) {
  public static final View ALL = new View(List.of(), method -> true, file -> true, 0, false);
}
