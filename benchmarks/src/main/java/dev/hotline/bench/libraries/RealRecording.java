package dev.hotline.bench.libraries;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The files of one library on one JDK. Scoring them needs neither that JDK nor the library. */
final class RealRecording {
  final String name;
  final Path profile;
  final Path markedProfile;

  /** As JaCoCo's agent wrote it. */
  final Path execution;

  /** What a {@link NeverRanScorer} made of that and of the class files. */
  final Path lines;

  /** The constants that a {@link PlantedScorer} looks for. */
  final Path marks;

  RealRecording(Path directory, RealLibrary library, int jdkFeature) {
    name = library.id() + "-" + jdkFeature;
    profile = directory.resolve(name + ".hotline");
    markedProfile = directory.resolve(name + "-marked.hotline");
    execution = directory.resolve(name + ".exec");
    lines = directory.resolve(name + "-lines.tsv");
    marks = directory.resolve(name + "-marks.tsv");
  }

  boolean isComplete() {
    return Stream.of(profile, markedProfile, lines, marks).allMatch(Files::isRegularFile);
  }
}
