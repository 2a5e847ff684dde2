package dev.hotline.annotator.attribution;

import dev.hotline.annotator.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The specimens as whole profiles, for the tests of other packages. */
public final class RecordedKernels {
  private RecordedKernels() {}

  /** A profile of each, before attribution. */
  public static List<Profile> inMemory() {
    return PlacingTest.specimens()
        .map(names -> SpecimenText.read((String) names.get()[0], (String) names.get()[1]).profile())
        .toList();
  }

  /** The same, of the kernels that were recorded on arm64. */
  public static List<Profile> onArm64() throws IOException {
    try (Stream<Path> files = Files.walk(Shapes.DIRECTORY)) {
      return files
          .filter(file -> file.getParent().toString().endsWith(SpecimenText.ARM64))
          .sorted()
          .map(
              file ->
                  SpecimenText.read(
                      "" + file.getParent().getFileName(),
                      file.getFileName().toString().replace(".txt", "")))
          .map(Specimen::profile)
          .toList();
    }
  }

  /** Puts their source into a project, and returns a profile of each with its own classes only. */
  public static List<byte[]> profiles(Path project) throws IOException {
    Files.write(project.resolve("Shapes.java"), Files.readAllBytes(Shapes.SOURCE));
    List<byte[]> profiles = new ArrayList<>();
    for (Arguments names : PlacingTest.specimens().toList()) {
      String kernel = (String) names.get()[1];
      Specimen specimen = SpecimenText.read((String) names.get()[0], kernel);
      specimen.classes.removeIf(type -> !type.name().contains(kernel));
      specimen.writeTo(project.resolve("kernel"));
      profiles.add(Files.readAllBytes(project.resolve("kernel")));
    }
    return profiles;
  }
}
