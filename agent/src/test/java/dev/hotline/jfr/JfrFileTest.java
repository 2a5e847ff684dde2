package dev.hotline.jfr;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JfrFileTest {
  private static byte[] chunk;
  private static List<String> expected;

  @TempDir Path directory;

  @BeforeAll
  static void record(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("recording.jfr");
    do {
      try (Recording recording = new Recording()) {
        recording.enable(JfrChunk.EXECUTION_SAMPLE).withPeriod(Duration.ofMillis(1));
        recording.start();
        Arrays.sort(new Random(1).ints(500_000).toArray());
        recording.stop();
        recording.dump(file);
      }
      expected = RecordingFile.readAllEvents(file).stream().map(JfrFileTest::describe).toList();
    } while (expected.isEmpty());
    chunk = Files.readAllBytes(file);
  }

  private static String describe(RecordedEvent sample) {
    List<String> frames = new ArrayList<>();
    for (RecordedFrame f : sample.getStackTrace().getFrames()) {
      frames.add(
          f.getMethod().getType().getName()
              + "."
              + f.getMethod().getName()
              + ":"
              + Math.max(0, f.getLineNumber()));
    }
    if (sample.getStackTrace().isTruncated()) {
      frames.add(Marks.CUT.toString());
    }
    return sample.getThread("sampledThread").getJavaName() + frames;
  }

  @Test
  void agreesWithTheJdksReaderOnEveryFrame() throws IOException {
    try (JfrFile file = open(chunk)) {
      assertThat(samplesOf(file.next())).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(file.next()).isNull();
      assertThat(file.unread()).isZero();
    }
  }

  @Test
  void windowHasTheSameSamples() throws IOException {
    try (JfrFile file = open(chunk)) {
      JfrChunk whole = file.next();
      WindowBuilder builder = new WindowBuilder(whole.startNanos());
      new JfrSamples(Event.CPU).read(whole, whole.startNanos(), builder, nanos -> {});
      List<String> samples = new ArrayList<>();
      for (Sum sum : builder.build().sums()) {
        Frame[] stack = builder.stacks().framesOf(sum.stack(), Integer.MAX_VALUE);
        samples.addAll(nCopies((int) sum.count(), sum.thread() + Arrays.toString(stack)));
      }

      assertThat(samples).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void growingFileGivesAChunkOnlyWhenItIsWhole() throws IOException {
    try (JfrFile file = open(new byte[0])) {
      int written = 0;
      for (int length : new int[] {3, JfrFile.HEADER_BYTES, chunk.length - 1, chunk.length}) {
        assertThat(file.next()).isNull();
        Files.write(path(), Arrays.copyOfRange(chunk, written, length), StandardOpenOption.APPEND);
        written = length;
      }
      assertThat(samplesOf(file.next())).hasSameSizeAs(expected);
    }
  }

  @Test
  void damagedChunkIsAFormatErrorAtWorstAndTheNextIsStillRead() throws IOException {
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 100; round++) {
      byte[] twice = Arrays.copyOf(chunk, 2 * chunk.length);
      System.arraycopy(chunk, 0, twice, chunk.length, chunk.length);
      for (int hits = 1 << round % 7; hits > 0; hits--) {
        twice[random.nextInt(JfrFile.HEADER_BYTES, chunk.length)] = (byte) random.nextInt();
      }
      try (JfrFile file = open(twice)) {
        try {
          JfrChunk damaged = file.next();
          damaged.facts(Event.CPU);
          damaged.lost();
          samplesOf(damaged);
        } catch (FormatException e) {
          refused++;
        }
        assertThat(samplesOf(file.next())).hasSameSizeAs(expected);
      }
    }
    assertThat(refused).isPositive();
  }

  private Path path() {
    return directory.resolve("test.jfr");
  }

  private JfrFile open(byte[] bytes) throws IOException {
    return new JfrFile(Files.write(path(), bytes));
  }

  private static List<String> samplesOf(JfrChunk chunk) throws FormatException {
    List<String> samples = new ArrayList<>();
    new JfrSamples(Event.CPU)
        .read(
            chunk,
            0,
            (nanos, event, thread, stack, weight, address) ->
                samples.add(thread + Arrays.toString(stack)));
    return samples;
  }
}
