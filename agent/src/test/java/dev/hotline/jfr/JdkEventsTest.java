package dev.hotline.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Flight Recorder's events of allocation and locks, with its own parser as the reference. */
class JdkEventsTest {
  private static final String THROTTLED = "jdk.ObjectAllocationSample";

  @TempDir Path directory;
  private final Object[] kept = new Object[1];

  @Test
  void parkingCountsOnALockAndNotOnALatch() throws Exception {
    Path file = directory.resolve("locks.jfr");
    try (Recording recording = new Recording()) {
      recording.enable(JfrChunk.THREAD_PARK).withThreshold(Duration.ofMillis(5));
      recording.enable("jdk.ActiveSetting");
      recording.start();
      assertThat(new CountDownLatch(1).await(20, TimeUnit.MILLISECONDS)).isFalse();
      assertThat(new Semaphore(0).tryAcquire(40, TimeUnit.MILLISECONDS)).isFalse();
      recording.stop();
      recording.dump(file);
    }
    List<RecordedEvent> parks = ownEvents(file, JfrChunk.THREAD_PARK);

    assertThat(parks).hasSize(2);
    assertThat(ownWeights(file, Event.LOCK))
        .singleElement()
        .matches(nanos -> Math.abs(nanos - parks.get(1).getDuration().toNanos()) < 1000);
    try (JfrFile chunks = new JfrFile(file)) {
      JfrChunk chunk = Objects.requireNonNull(chunks.next());
      assertThat(chunk.facts(Event.LOCK).text(Fact.WARNING)).contains("shorter than");
      assertThat(JfrSamples.occur(Event.WALL, chunk)).isFalse();
    }
  }

  @Test
  void whatAThreadAllocatedBeforeTheRecordingIsLeftOut() throws IOException {
    Path file = directory.resolve("alloc.jfr");
    try (Recording recording = new Recording()) {
      recording.enable(THROTTLED).with("throttle", "off");
      recording.start();
      for (int i = 0; i < 1000; i++) {
        kept[0] = new byte[1 << 18];
      }
      recording.stop();
      recording.dump(file);
    }
    List<Long> weights =
        ownEvents(file, THROTTLED).stream().map(event -> event.getLong("weight")).toList();

    assertThat(kept[0]).isNotNull();
    assertThat(weights).hasSizeGreaterThan(2);
    assertThat(ownWeights(file, Event.ALLOC))
        .containsExactlyInAnyOrderElementsOf(weights.subList(1, weights.size()));
  }

  private static List<RecordedEvent> ownEvents(Path file, String type) throws IOException {
    return RecordingFile.readAllEvents(file).stream()
        .filter(event -> event.getEventType().getName().equals(type))
        .filter(event -> event.getThread().getJavaName().equals(Thread.currentThread().getName()))
        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
        .toList();
  }

  private static List<Long> ownWeights(Path file, Event wanted) throws IOException {
    List<Long> weights = new ArrayList<>();
    JfrSamples samples = new JfrSamples(wanted);
    try (JfrFile chunks = new JfrFile(file)) {
      for (JfrChunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
        samples.read(
            chunk,
            0,
            (nanos, event, thread, stack, weight, address) -> {
              if (thread.equals(Thread.currentThread().getName())) {
                weights.add(weight);
              }
            });
      }
    }
    return weights;
  }
}
