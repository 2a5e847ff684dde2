package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Recording;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What happens to each file before the next is read, so that many need little more memory than one.
 *
 * @param correction moves the samples of one file. It may add stacks and warnings.
 * @param keptWhole whether the view needs a recording's machine code, or which samples are its own.
 *     Of several files, the others keep only their lines.
 */
public record Treatment(
    UnaryOperator<Profile> correction, Predicate<Recording> keptWhole, Progress progress) {
  public static final Treatment NONE =
      new Treatment(profile -> profile, recording -> true, Progress.NONE);
}
