package dev.hotline.format;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileFileTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "5 6 7, 7, 6",
    "0 0 0, 0, 0",
    "5 0 0 0, 0, 5",
    "5 0 0 6, 6, 5",
    "5 6 0 0, 0, 6",
    "0 5 0, 0, 5"
  })
  void keepsOneEarlierProfileAndNoBriefOnePushesALongerOneOut(String runs, long latest, long old)
      throws IOException {
    Path file = directory.resolve("p");
    for (String seconds : runs.split(" ")) {
      ProfileFile.create(file);
      try (ProfileWriter out = new ProfileWriter(file, 1)) {
        out.write(new Status(SECONDS.toNanos(Long.parseLong(seconds)) + 1, 0, 0, 0, true));
      }
    }

    assertThat(directory.toFile().list()).containsOnly("p", "p.old");
    assertThat(secondsOf(file)).isEqualTo(latest);
    assertThat(secondsOf(ProfileFile.oldOf(file))).isEqualTo(old);
  }

  @Test
  void addingToAnOlderFormatRaisesItsVersion() throws IOException {
    Path file = Files.writeString(directory.resolve("p"), "HOTLINE\0\0\0\0\1");

    new ProfileWriter(file, 1).close();

    assertThat(file).hasContent("HOTLINE\0\0\0\0\2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"p", "p.old"})
  void neverDisplacesAnotherKindOfFile(String name) throws IOException {
    Path theirs = Files.writeString(directory.resolve(name), "class A {}");

    assertThatIOException()
        .isThrownBy(() -> ProfileFile.create(directory.resolve("p")))
        .withMessageContaining(theirs + " exists and is not a Hotline profile");
    assertThatIOException().isThrownBy(() -> new ProfileWriter(theirs, 1));
    assertThat(theirs).hasContent("class A {}");
    assertThat(directory.toFile().list()).containsOnly(name);
  }

  @Test
  void takesThePlaceOfAnEmptyFileAsMktempLeaves() throws IOException {
    Path file = Files.createFile(directory.resolve("p"));

    ProfileFile.create(file);

    assertThat(ProfileFile.isProfile(file)).isTrue();
  }

  @Test
  void nameThatIsTooLongIsRefusedAndLeavesNothing() {
    assertThatIOException()
        .isThrownBy(() -> ProfileFile.create(directory.resolve("p".repeat(300))))
        .withMessageEndingWith("choose another output");
    assertThat(directory).isEmptyDirectory();
  }

  private static long secondsOf(Path file) throws IOException {
    List<Block> blocks = new ArrayList<>();
    ProfileReader.read(file, id -> blocks::add);
    return NANOSECONDS.toSeconds(((Status) blocks.get(0)).elapsedNanos());
  }
}
