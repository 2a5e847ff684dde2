package dev.hotline.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.agent.host.Machine;
import dev.hotline.agent.listener.Organizer;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.format.CodeMap;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import dev.hotline.jfr.Unpacker;
import dev.hotline.stack.StackTree;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jdk.jfr.Recording;
import one.profiler.AsyncProfiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engines that record to a file hand over each sample once, with its time. */
class DrainingTest {
  private static final Machine MACHINE = new Machine(Path.of("/"));
  private static final SamplingRequest REQUEST = new SamplingRequest(EventSpec.CPU, 1_000_000, 0);

  private final long startNanos = System.nanoTime();
  private final SampleListener listener = new SampleListener(1 << 16);
  private long state;
  // The command that is next carried out, and then finds no room for its answer.
  private String unanswered = "";

  @Test
  void flightRecorder() throws IOException {
    Sampler sampler = new JfrEngine(MACHINE, false).start(List.of(REQUEST));

    assertDrains(() -> sampler.poll(listener), this::first, "first");
    assertDrains(() -> sampler.poll(listener), this::second, "second");
    assertDrains(() -> sampler.stop(listener), this::first, "first");
  }

  @Test
  void flightRecorderIsPassedOverBesideARecordingInMemory() throws IOException {
    try (Recording users = new Recording()) {
      new JfrEngine(MACHINE, false).checkHarmless();
      users.setToDisk(false);
      users.start();

      assertThatThrownBy(new JfrEngine(MACHINE, false)::checkHarmless)
          .hasMessageContaining("disk=false");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void asyncProfilerAcrossARestart() throws IOException {
    AsyncSampler sampler = startAsync();

    assertDrains(() -> sampler.poll(listener), this::first, "first");
    assertThat(sampler.gapNanos(Event.CPU)).isZero();
    assertDrains(() -> sampler.restart(listener), this::second, "second");
    assertThat(sampler.gapNanos(Event.CPU)).isPositive();
    assertDrains(() -> sampler.poll(listener), this::first, "first");
    assertDrains(() -> sampler.stop(listener), this::second, "second");
    assertThat(sampler.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stop", "metrics", "start"})
  @EnabledOnOs(OS.LINUX)
  void asyncProfilerResumesAfterAFullHeapEndedItsRestart(String command) throws IOException {
    AsyncSampler sampler = startAsync();
    unanswered = command;
    drained(() -> assertRunsOutOfMemory(() -> sampler.restart(listener)));

    drained(() -> sampler.poll(listener));

    assertThat(sampler.gapNanos(Event.CPU)).isPositive();
    assertDrains(() -> sampler.stop(listener), this::first, "first");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void asyncProfilerIsNotLeftRunningByAFullHeap() throws IOException {
    AsyncSampler sampler = startAsync();
    unanswered = "start";
    drained(() -> assertRunsOutOfMemory(() -> sampler.restart(listener)));

    drained(() -> sampler.stop(listener));

    assertThat(AsyncProfiler.getInstance().execute("status")).contains("not active");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void chunkThatAFullHeapLeftUnreadComesWithTheNext() throws IOException {
    AsyncSampler sampler = startAsync();
    unanswered = "dump";

    assertDrains(
        () -> {
          assertRunsOutOfMemory(() -> sampler.poll(listener));
          sampler.stop(listener);
        },
        this::first,
        "first");
    assertThat(sampler.warnings()).isEmpty();
  }

  private static void assertRunsOutOfMemory(Drain drain) {
    assertThatThrownBy(drain::run).isInstanceOf(OutOfMemoryError.class);
  }

  private AsyncSampler startAsync() throws IOException {
    return new AsyncSampler(
        this::execute,
        new BuiltInTrigger("event=ctimer,interval=1ms", new Run(), REQUEST, null),
        List.of(REQUEST));
  }

  private String execute(String command) throws IOException {
    String answer = AsyncProfiler.getInstance().execute(command);
    if (command.startsWith(unanswered + ",")) {
      unanswered = "";
      throw new OutOfMemoryError();
    }
    return answer;
  }

  private void assertDrains(Drain drain, Runnable work, String method) throws IOException {
    int from = slice();
    work.run();
    int to = slice();
    List<Window> windows = drained(drain);

    assertThat(sumsIn(windows, method.equals("first") ? "second" : "first")).isEmpty();
    assertThat(sumsIn(windows, method))
        .isNotEmpty()
        .allSatisfy(
            sum -> {
              assertThat(sum.slice()).isBetween(from - 1, to + 1);
              assertThat(sum.thread()).isEqualTo(Thread.currentThread().getName());
            });
  }

  /** What a reader of the profile would get. */
  private List<Window> drained(Drain drain) throws IOException {
    List<Window> windows = new ArrayList<>();
    List<Window> unpacked = new ArrayList<>();
    Unpacker unpacker = new Unpacker(block -> unpacked.add((Window) block));
    WindowSink sink =
        (window, batch, last) -> {
          windows.add(window);
          if (batch != null && !batch.isToCome()) {
            unpacker.write(batch.toChunk(startNanos, new CodeMap()));
          }
        };
    Organizer organizer = new Organizer(listener, () -> new WindowBuilder(startNanos), sink, 0);
    CompletableFuture<?> organized =
        CompletableFuture.runAsync(() -> assertThatCode(organizer::run).doesNotThrowAnyException());
    try {
      drain.run();
    } finally {
      organizer.stop();
    }
    organized.join();
    return unpacked.isEmpty() ? windows : unpacked;
  }

  private int slice() {
    return (int) ((System.nanoTime() - startNanos) / Sum.SLICE_NANOS);
  }

  private static List<Sum> sumsIn(List<Window> windows, String method) {
    String name = DrainingTest.class.getName() + "." + method;
    List<Sum> found = new ArrayList<>();
    for (Window window : windows) {
      StackTree stacks = window.stacks();
      for (Sum sum : window.sums()) {
        for (int stack = sum.stack(); stack != StackTree.EMPTY; stack = stacks.caller(stack)) {
          if (stacks.frame(stack).method().qualifiedName().equals(name)) {
            found.add(sum);
          }
        }
      }
    }
    return found;
  }

  private void first() {
    work();
  }

  private void second() {
    work();
  }

  private void work() {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long end = clock.getCurrentThreadCpuTime() + 200_000_000;
    while (clock.getCurrentThreadCpuTime() < end) {
      for (int i = 0; i < 100_000; i++) {
        state = (state ^ state >>> 29) * 31 + 1;
      }
    }
  }

  private interface Drain {
    void run() throws IOException;
  }
}
