package dev.hotline.agent.listener;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotline.format.Event;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class OrganizerTest {
  private static final int SAMPLE_SIZE = 8;
  private static final long NEVER = TimeUnit.DAYS.toNanos(1);

  private final SampleListener listener = new SampleListener(SAMPLE_SIZE);
  private final BlockingQueue<Window> windows = new LinkedBlockingQueue<>();
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private Organizer organizer;
  private Future<?> running;
  private volatile boolean sawLast;

  @AfterEach
  void stop() throws Exception {
    organizer.stop();
    running.get();
    thread.shutdown();
    assertThat(sawLast).isTrue();
  }

  @Test
  void fullBufferWakesIt() throws InterruptedException {
    start(NEVER);

    for (int i = 0; i < SAMPLE_SIZE + 1; i++) {
      offer(0, "main", 1, Sum.NONE);
    }

    assertThat(windows.take().sums()).extracting(Sum::count).containsExactly((long) SAMPLE_SIZE);
  }

  @Test
  void oldSamplesAreWrittenHoweverFew() throws InterruptedException {
    start(TimeUnit.MILLISECONDS.toNanos(5));

    offer(0, "main", 1, Sum.NONE);

    assertThat(windows.take().sums()).hasSize(1);
  }

  @Test
  void stopPassesOnAllThatCameBefore() throws Exception {
    start(NEVER);
    offer(0, "main", 1, Sum.NONE);

    organizer.stop();
    running.get();

    assertThat(windows).hasSize(1);
  }

  @Test
  void sumsOnlySamplesThatAgreeInSliceThreadStackAndAddress() throws InterruptedException {
    start(NEVER);
    offer(0, "main", 1, 16);
    offer(Sum.SLICE_NANOS - 1, "main", 1, 16);
    offer(Sum.SLICE_NANOS, "main", 1, 16);
    offer(0, "other", 1, 16);
    offer(0, "main", 2, 16);
    offer(0, "main", 1, 32);

    organizer.flush();

    Window window = windows.take();
    assertThat(window.sums())
        .extracting(
            Sum::slice,
            Sum::thread,
            sum -> window.stacks().frame(sum.stack()).line(),
            Sum::address,
            Sum::count,
            Sum::weight)
        .containsExactly(
            tuple(0, "main", 1, 16L, 2L, 6L),
            tuple(1, "main", 1, 16L, 1L, 3L),
            tuple(0, "other", 1, 16L, 1L, 3L),
            tuple(0, "main", 2, 16L, 1L, 3L),
            tuple(0, "main", 1, 32L, 1L, 3L));
  }

  private void start(long maxAgeNanos) {
    WindowSink sink =
        (window, batch, last) -> {
          assertThat(sawLast).isFalse();
          sawLast = last;
          if (!window.sums().isEmpty()) {
            windows.add(window);
          }
        };
    organizer = new Organizer(listener, () -> new WindowBuilder(0), sink, maxAgeNanos);
    running =
        thread.submit(
            () -> {
              organizer.run();
              return null;
            });
  }

  private void offer(long nanos, String name, int line, long address) {
    Frame[] stack = {new Frame(new Method("A", "m", "()V"), 0, line, FrameKind.C2)};
    listener.offer(nanos, Event.CPU, name, stack, 3, address);
  }
}
