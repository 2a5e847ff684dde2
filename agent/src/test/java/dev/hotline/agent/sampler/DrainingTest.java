package dev.hotline.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.agent.host.Machine;
import dev.hotline.agent.listener.Organizer;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Run;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
  private static final Request REQUEST = new Request(EventSpec.CPU, 1_000_000, 0);

  private final long startNanos = System.nanoTime();
  private final SampleListener listener = new SampleListener(1 << 16);
  private long state;
  // The command that is next carried out, and then finds no room for its answer.
  private String unanswered = "";

  @Test
  void flightRecorder() throws IOException {
    Sampler sampler = new JfrEngine(MACHINE).start(REQUEST);

    assertDrains(() -> sampler.poll(listener), this::first, "first");
    assertDrains(() -> sampler.poll(listener), this::second, "second");
    assertDrains(() -> sampler.stop(listener), this::first, "first");
  }

  @Test
  void flightRecorderIsPassedOverBesideARecordingInMemory() throws IOException {
    try (Recording users = new Recording()) {
      new JfrEngine(MACHINE).checkHarmless();
      users.setToDisk(false);
      users.start();

      assertThatThrownBy(new JfrEngine(MACHINE)::checkHarmless).hasMessageContaining("disk=false");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void asyncProfilerAcrossARestart() throws IOException {
    AsyncSampler sampler = startAsync();

    assertDrains(() -> sampler.poll(listener), this::first, "first");
    assertThat(sampler.gapNanos()).isZero();
    assertDrains(() -> sampler.restart(listener), this::second, "second");
    assertThat(sampler.gapNanos()).isPositive();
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
    assertThatThrownBy(() -> sampler.restart(listener)).isInstanceOf(OutOfMemoryError.class);

    sampler.poll(listener);

    assertThat(sampler.gapNanos()).isPositive();
    assertDrains(() -> sampler.stop(listener), this::first, "first");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void asyncProfilerIsNotLeftRunningByAFullHeap() throws IOException {
    AsyncSampler sampler = startAsync();
    unanswered = "start";
    assertThatThrownBy(() -> sampler.restart(listener)).isInstanceOf(OutOfMemoryError.class);

    sampler.stop(listener);

    assertThat(AsyncProfiler.getInstance().execute("status")).contains("not active");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void chunkThatAFullHeapLeftUnreadComesWithTheNext() throws IOException {
    AsyncSampler sampler = startAsync();
    unanswered = "dump";

    assertDrains(
        () -> {
          assertThatThrownBy(() -> sampler.poll(listener)).isInstanceOf(OutOfMemoryError.class);
          sampler.stop(listener);
        },
        this::first,
        "first");
    assertThat(sampler.warnings()).isEmpty();
  }

  private AsyncSampler startAsync() throws IOException {
    return new AsyncSampler(this::execute, "event=ctimer,interval=1ms", new Run(), REQUEST, null);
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
    drain.run();

    List<Window> windows = new ArrayList<>();
    Organizer organizer =
        new Organizer(
            listener,
            () -> new WindowBuilder(startNanos),
            (window, last) -> windows.add(window),
            0);
    organizer.stop();
    organizer.run();
    Window window = windows.get(0);
    assertThat(sumsIn(window, method.equals("first") ? "second" : "first")).isEmpty();
    assertThat(sumsIn(window, method))
        .isNotEmpty()
        .allSatisfy(
            sum -> {
              assertThat(sum.slice()).isBetween(from - 1, to + 1);
              assertThat(sum.thread()).isEqualTo(Thread.currentThread().getName());
            });
  }

  private int slice() {
    return (int) ((System.nanoTime() - startNanos) / Sum.SLICE_NANOS);
  }

  private static List<Sum> sumsIn(Window window, String method) {
    String name = DrainingTest.class.getName() + "." + method;
    StackTree stacks = window.stacks();
    List<Sum> found = new ArrayList<>();
    for (Sum sum : window.sums()) {
      for (int stack = sum.stack(); stack != StackTree.EMPTY; stack = stacks.caller(stack)) {
        if (stacks.frame(stack).method().qualifiedName().equals(name)) {
          found.add(sum);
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
