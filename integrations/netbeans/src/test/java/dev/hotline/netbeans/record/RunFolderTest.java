package dev.hotline.netbeans.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
  @TempDir Path cache;

  private RunFolder begin(int second) throws IOException {
    RunFolder folder = RunFolder.createIn(cache, Instant.ofEpochSecond(second), Instant.EPOCH);
    folder.arm("-Xrunhotline\n");
    Files.writeString(folder.profile(), "samples");
    return folder;
  }

  private static Path namedBy(RunFolder folder) {
    return Path.of(folder.jvmArgument().substring(1));
  }

  @Test
  void aRepeatedCommandGetsNoFlags() throws IOException {
    RunFolder folder = begin(0);
    assertThat(namedBy(folder)).hasContent("-Xrunhotline");

    folder.disarm();

    assertThat(namedBy(folder)).isEmptyFile();
  }

  @Test
  void onlyTheOldestFinishedProfilesMakeRoom() throws IOException {
    RunFolder beforeACrash = begin(-1);
    RunFolder server = begin(0);
    List<RunFolder> runs = new ArrayList<>();
    for (int i = 1; i <= RunFolder.PROFILES_KEPT + 2; i++) {
      runs.add(begin(i));
      runs.get(i - 1).disarm();
    }

    assertThat(beforeACrash.path()).doesNotExist();
    assertThat(server.profile()).exists();
    assertThat(runs.stream().filter(it -> Files.exists(it.profile())))
        .containsExactlyElementsOf(runs.subList(2, runs.size()));
    assertThat(namedBy(runs.get(0))).isEmptyFile();
  }
}
