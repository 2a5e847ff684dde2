package dev.hotline.format;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileFileTest {
  @TempDir Path directory;

  @Test
  void keepsOneEarlierProfile() throws IOException {
    Path file = directory.resolve("p");
    for (String mark : new String[] {"first", "second", "third"}) {
      ProfileFile.create(file);
      Files.writeString(file, mark, APPEND);
    }

    assertThat(directory.toFile().list()).containsOnly("p", "p.old");
    assertThat(file).hasContent("HOTLINE\0\0\0\0\1third");
    assertThat(ProfileFile.oldOf(file)).hasContent("HOTLINE\0\0\0\0\1second");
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
}
