package dev.hotline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupArchiveTest {
  private static final Duration LONG_AGO = StartupArchive.PATIENCE.multipliedBy(2);

  @TempDir Path cache;

  private StartupArchive archive(String name) {
    return new StartupArchive(cache.resolve(name));
  }

  private Path file(String name, Duration age) throws IOException {
    Files.createDirectories(cache.resolve(name).getParent());
    return aged(Files.writeString(cache.resolve(name), ""), age);
  }

  private static Path aged(Path path, Duration age) throws IOException {
    return Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(age)));
  }

  @Test
  void eachArchiveIsOrderedOnce() throws IOException {
    assertThat(archive("new/1.jsa").claim()).isTrue();
    assertThat(archive("new/1.jsa").claim()).isFalse();
    assertThat(archive("new/2.jsa").claim()).isTrue();
  }

  @Test
  void anOrderThatCameToNothingIsPlacedAgainLater() throws IOException {
    file("1.jsa.order", LONG_AGO);
    file("2.jsa.order", LONG_AGO.negated());

    assertThat(archive("1.jsa").claim()).isTrue();
    assertThat(archive("2.jsa").claim()).as("after the clock was set back").isTrue();
  }

  @Test
  void aCacheThatCannotBeWrittenIsLeftAlone() throws IOException {
    Path notADirectory = file("home", Duration.ZERO);

    StartupArchive.orderIfUnusable(notADirectory.resolve("classes/1.jsa").toString());

    assertThat(cache.toFile().list()).containsExactly("home");
    assertThat(notADirectory).isEmptyFile();
  }

  @Test
  void pruningKeepsTheNewestArchivesAndWorkInProgress() throws IOException {
    for (int i = 1; i <= 5; i++) {
      file(i + ".jsa", LONG_AGO.multipliedBy(i));
    }
    file("5.jsa.order", LONG_AGO);
    file("6.jsa.order", Duration.ZERO);
    file("another's/partial", Duration.ZERO);
    aged(file("abandoned/partial", LONG_AGO).getParent(), LONG_AGO);
    Path scratch = file("mine/a/b", Duration.ZERO).getParent().getParent();

    archive("1.jsa").prune(scratch);

    assertThat(cache.toFile().list())
        .containsExactlyInAnyOrder("1.jsa", "2.jsa", "3.jsa", "6.jsa.order", "another's");
  }
}
