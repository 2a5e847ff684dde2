package dev.hotline.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileTailTest {
  @Test
  void eachBlockComesOnceWhenItsLastByteIsThere(@TempDir Path directory) throws IOException {
    Path whole = directory.resolve("whole");
    ProfileFile.create(whole);
    List<Long> ends = new ArrayList<>();
    try (ProfileWriter out = new ProfileWriter(whole, 1)) {
      for (int i = 0; i < 3; i++) {
        out.write(new Status(i, 0, 0, 0, false));
        ends.add(Files.size(whole));
      }
    }
    Path growing = directory.resolve("growing");
    List<Long> arrivals = new ArrayList<>();
    try (OutputStream out = Files.newOutputStream(growing);
        SeekableByteChannel in = Files.newByteChannel(growing)) {
      ProfileTail tail = new ProfileTail(in);
      for (byte next : Files.readAllBytes(whole)) {
        out.write(next);
        tail.readInto(block -> arrivals.add(in.size()));
      }
    }
    assertThat(arrivals).isEqualTo(ends);
  }
}
