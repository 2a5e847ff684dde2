package dev.hotline.annotator.locate;

import dev.hotline.annotator.profile.Origin;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;

/** Labels the versions of a class by the last part of their origins that tells them apart. */
final class VersionLabels {
  private VersionLabels() {}

  static List<Version> of(List<ClassInfo> types, List<Recording> recordings) {
    List<List<String>> parts = types.stream().map(type -> partsOf(type, recordings)).toList();
    int shortest = parts.stream().mapToInt(List::size).min().orElse(0);
    List<String> labels =
        IntStream.range(0, shortest)
            .mapToObj(index -> parts.stream().map(own -> own.get(index)).toList())
            .filter(column -> new HashSet<>(column).size() == types.size())
            .findFirst()
            .orElse(IntStream.rangeClosed(1, types.size()).mapToObj(n -> "version " + n).toList());
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Version(types.get(i), labels.get(i)))
        .toList();
  }

  /** Innermost first. The JDK's classes all have one origin, and go by its release. */
  private static List<String> partsOf(ClassInfo type, List<Recording> recordings) {
    if (SourceFile.of(type.name(), type).isFromJdk()) {
      return recordings.stream()
          .filter(recording -> isIn(recording, type))
          .map(recording -> recording.run().text(Fact.JAVA_VERSION))
          .limit(1)
          .toList();
    }
    Origin origin = Origin.of(type.origin());
    List<String> parts =
        new ArrayList<>(List.of((origin.file() + "/" + origin.entry()).split("/")));
    parts.removeIf(String::isEmpty);
    Collections.reverse(parts);
    return parts;
  }

  /** Whether a recording stores this version's class file. */
  static boolean isIn(Recording recording, ClassInfo type) {
    return recording.classFiles().getOrDefault(type.name(), List.of()).stream()
        .anyMatch(file -> file.hash() == type.hash());
  }
}
