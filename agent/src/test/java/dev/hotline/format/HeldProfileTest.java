package dev.hotline.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HeldProfileTest {
  private Path file;
  private HeldProfile held;

  @BeforeEach
  void hold(@TempDir Path directory) throws IOException {
    file = Files.createDirectory(directory.resolve("out")).resolve("p");
    ProfileFile.create(file);
    held = new HeldProfile(file);
  }

  @AfterEach
  void close() throws IOException {
    held.close();
  }

  @Test
  void removedProfileComesBackPrivateWithWhatWasWrittenSince() throws IOException {
    try (ProfileWriter out = new ProfileWriter(file, 1)) {
      Files.delete(file);
      Files.delete(file.getParent());
      out.write(Status.NONE);
    }

    assertThat(held.isInPlace()).isFalse();
    assertThat(held.rescue()).isEqualTo(file);
    assertThat(Files.size(file)).isGreaterThan(ProfileFile.HEADER_BYTES);
    if (!OS.WINDOWS.isCurrentOs()) {
      assertThat(Files.getPosixFilePermissions(file))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void profileThatANewerOneDisplacedIsTheOld() throws IOException {
    try (ProfileWriter out = new ProfileWriter(file, 1)) {
      out.write(Status.NONE);
    }
    ProfileFile.create(file);

    assertThat(held.rescue()).isEqualTo(ProfileFile.oldOf(file));
  }

  @Test
  void fileThatHasTakenItsNameIsLeftAlone() throws IOException {
    Files.delete(file);
    Files.writeString(file, "theirs");

    Path spare = held.rescue();

    assertThat(file).hasContent("theirs");
    assertThat(spare).hasBinaryContent(ProfileFile.header());
    Files.delete(spare);
  }
}
