package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Counted;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.MethodCounts;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Joins the samples of one run with the counts of another, which probes would have slowed. */
public final class BorrowedCounts {
  private BorrowedCounts() {}

  /**
   * The samples of one profile, with the counts of another run of the same work.
   *
   * @throws IOException with the remedy, if that has no counts, or counted other code
   */
  public static Profile of(Profile samples, Profile counts, String name) throws IOException {
    Counted counted = counts.counted();
    if (counted.methods().isEmpty()) {
      throw new ExplainedException(
          name
              + " has no counts; "
              + (counted.asked().isEmpty()
                  ? "record it with --count"
                  : "'hotline report' on it says why"));
    }
    if (!samples.counted().methods().isEmpty()) {
      throw new ExplainedException(
          "the profile was itself counted, so its times are distorted; record it again without --count");
    }
    Map<String, ClassInfo> classes = new HashMap<>(samples.classes());
    for (MethodCounts method : counted.methods()) {
      String className = method.method().className();
      Set<Long> sampled = hashesOf(samples, className);
      Set<Long> probed = hashesOf(counts, className);
      if (!sampled.isEmpty() && !probed.containsAll(sampled) && !probed.isEmpty()) {
        throw new ExplainedException(
            name
                + " counted another build of "
                + className
                + "; record both from the same class files");
      }
      ClassInfo described = counts.classes().get(className);
      if (described != null) {
        classes.putIfAbsent(className, described);
      }
    }
    return new Profile(
            samples.event(),
            samples.unit(),
            samples.recordings(),
            samples.stacks(),
            samples.samples(),
            classes,
            samples.versions(),
            new Counted(
                counted.asked(), counted.methods(), counted.skipped(), counts.recordings().size()),
            samples.diagnostics())
        .plus(counts.diagnostics());
  }

  private static Set<Long> hashesOf(Profile profile, String className) {
    ClassInfo only = profile.classes().get(className);
    return profile
        .versions()
        .getOrDefault(className, only == null ? List.of() : List.of(only))
        .stream()
        .map(ClassInfo::hash)
        .filter(hash -> hash != 0)
        .collect(Collectors.toSet());
  }
}
