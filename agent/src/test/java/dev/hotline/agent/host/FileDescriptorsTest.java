package dev.hotline.agent.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileDescriptorsTest {
  @TempDir Path self;

  @ParameterizedTest
  @CsvSource({
    "8192, 4096, 4096, false, false",
    "8192, 8192, 20, true, false",
    "8192, 64, 4097, false, true",
    "unlimited, 1048576, 30000, false, false"
  })
  void goesByTheHardLimit(String hard, int table, int threads, boolean isShort, boolean tooFew)
      throws IOException {
    FileDescriptors descriptors = limitedTo(hard);
    Files.writeString(
        self.resolve("status"),
        "Name:\tThreads: 1\nFDSize:\t" + table + "\nThreads:\t" + threads + "\n");

    assertThat(descriptors.runShort()).isEqualTo(isShort);
    assertThat(descriptors.areTooFewForThreads()).isEqualTo(tooFew);
  }

  @Test
  void statusThatCannotBeOpenedMeansThatNoneIsLeft() throws IOException {
    assertThat(limitedTo("8192").runShort()).isTrue();
  }

  @Test
  void withNoProcThereIsNoLimit() {
    assertThat(new FileDescriptors(self).limit()).isEqualTo(Long.MAX_VALUE);
    assertThat(new FileDescriptors(self).runShort()).isFalse();
  }

  private FileDescriptors limitedTo(String hard) throws IOException {
    Files.writeString(
        self.resolve("limits"),
        "Limit  Soft Limit  Hard Limit  Units\nMax open files  1024  " + hard + "  files\n");
    return new FileDescriptors(self);
  }
}
