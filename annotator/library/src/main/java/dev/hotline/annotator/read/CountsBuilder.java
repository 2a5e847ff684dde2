package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Counted;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Counts;
import dev.hotline.format.MethodCounts;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps the latest counts of each method of each recording. */
public final class CountsBuilder {
  private final Map<List<Integer>, MethodCounts> methods = new LinkedHashMap<>();
  private final Map<String, String> skipped = new HashMap<>();

  CountsBuilder() {}

  void add(int recording, Counts counts) {
    counts.methods().forEach(method -> methods.put(List.of(recording, method.id()), method));
    skipped.putAll(counts.skipped());
    skipped.values().removeIf(String::isEmpty);
  }

  Counted build(List<Recording> recordings) {
    List<String> asked =
        recordings.stream()
            .map(recording -> recording.run().text(Fact.COUNTED))
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();
    return new Counted(asked, List.copyOf(methods.values()), skipped, 0);
  }

  /**
   * The samples of one profile, with the counts of another run of the same work.
   *
   * @throws IOException with the remedy, if that has no counts, or counted other code
   */
  public static Profile borrow(Profile samples, Profile counts, String name) throws IOException {
    Counted counted = counts.counted();
    if (counted.methods().isEmpty()) {
      throw new IOException(
          name
              + " has no counts; "
              + (counted.asked().isEmpty()
                  ? "record it with --count"
                  : "'hotline report' on it says why"));
    }
    if (!samples.counted().methods().isEmpty()) {
      throw new IOException(
          "the profile was itself counted, so its times are distorted; record it again without --count");
    }
    Map<String, ClassInfo> classes = new HashMap<>(samples.classes());
    for (MethodCounts method : counted.methods()) {
      String className = method.method().className();
      Set<Long> sampled = hashesOf(samples, className);
      Set<Long> probed = hashesOf(counts, className);
      if (!sampled.isEmpty() && !probed.containsAll(sampled) && !probed.isEmpty()) {
        throw new IOException(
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
            samples.timeline(),
            classes,
            samples.versions(),
            new Counted(
                counted.asked(), counted.methods(), counted.skipped(), counts.recordings().size()),
            samples.warnings())
        .withWarnings(counts.warnings());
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
