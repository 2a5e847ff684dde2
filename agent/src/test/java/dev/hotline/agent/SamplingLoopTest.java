package dev.hotline.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.agent.sampler.Sampler;
import dev.hotline.format.Block;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileReader;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.Frame;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SamplingLoopTest {
  private static final int SAMPLES_PER_CALL = 10;

  private final StopSignal stop = new StopSignal();
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();
  private Runnable beforeRun = () -> {};
  private Runnable afterStop = () -> {};
  private long pollNanos = 1_000_000;
  private int bufferSize = SAMPLES_PER_CALL / 3;
  private DrainPace pace = DrainPace.LEISURELY;
  private final AtomicLong redefinitions = new AtomicLong(7);
  private final AtomicInteger forgotten = new AtomicInteger();
  private SamplingLoop loop;
  private Path file;
  private ProfileWriter out;

  @BeforeEach
  void createProfile(@TempDir Path directory) throws IOException {
    file = directory.resolve("profile");
    ProfileFile.create(file);
    out = new ProfileWriter(file, 1);
  }

  @Test
  void writesTheRunThenEverySampleThenTheEnd() throws IOException {
    run(stop::give);

    assertThat(failures).isEmpty();
    assertThat(((Run) blocks().get(0)).text(Fact.ENGINE)).isEqualTo("fake");
    assertEndsInOrderWith(2 * SAMPLES_PER_CALL);
    assertThat(warning()).isEqualTo("from the start");
  }

  @Test
  void samplerThatFailsLeavesItsSamplesAndSaysSoInTheProfile() throws IOException {
    run(
        () -> {
          throw new InternalError("on purpose");
        });

    assertThat(failures).singleElement().isInstanceOf(InternalError.class);
    assertEndsInOrderWith(2 * SAMPLES_PER_CALL);
    assertThat(warning()).startsWith("from the start; sampling stopped early (on purpose)");
  }

  @Test
  void outputThatFailsStopsTheSamplerThoughItWaitsForRoom() throws IOException {
    out.close();

    run(() -> {});

    assertThat(failures).singleElement().isInstanceOf(IOException.class);
  }

  @Test
  void samplerGoesOnAfterAFullHeap() throws IOException {
    AtomicInteger polls = new AtomicInteger();

    run(
        () -> {
          if (polls.incrementAndGet() == 1) {
            throw new OutOfMemoryError();
          }
          stop.give();
        });

    assertThat(failures).isEmpty();
    assertEndsInOrderWith(3 * SAMPLES_PER_CALL);
    assertThat(warning()).contains("while the heap was full");
  }

  @Test
  void windowThatAFullHeapCostsIsCountedAsLost() throws IOException {
    AtomicLong dropped = new AtomicLong();

    run(
        stop::give,
        writer ->
            (window, batch, last) -> {
              if (window.samples() > 0 && dropped.compareAndSet(0, window.samples())) {
                throw new OutOfMemoryError();
              }
              writer.accept(window, batch, last);
            });

    assertThat(failures).isEmpty();
    assertEndsInOrderWith(2 * SAMPLES_PER_CALL - dropped.get());
    assertThat(((Status) blocks().get(blocks().size() - 1)).lost()).isEqualTo(dropped.get());
    assertThat(warning()).contains("while the heap was full");
  }

  @Test
  void fullHeapAtTheSamplersStopStillEndsTheProfileInOrder() throws IOException {
    afterStop =
        () -> {
          throw new OutOfMemoryError();
        };

    run(stop::give);

    assertThat(failures).isEmpty();
    assertEndsInOrderWith(2 * SAMPLES_PER_CALL);
    assertThat(warning()).contains("while the heap was full");
  }

  @Test
  void heapThatStaysFullDoesNotHoldUpTheEnd() throws IOException {
    run(
        stop::give,
        writer ->
            (window, batch, last) -> {
              throw new OutOfMemoryError();
            });

    assertThat(failures).singleElement().isInstanceOf(OutOfMemoryError.class);
    assertThat(blocks()).singleElement().isInstanceOf(Run.class);
  }

  @ParameterizedTest
  @ValueSource(longs = {1_000_000, Long.MAX_VALUE})
  void firstBatchDoesNotWaitForThePace(long nanos) throws IOException {
    pollNanos = nanos;
    bufferSize = 1 << 20;
    pace = new Endless();

    run(
        () -> {},
        writer ->
            (window, batch, last) -> {
              writer.accept(window, batch, last);
              stop.give();
            });

    assertThat(blocks()).filteredOn(Window.class::isInstance).hasSize(2);
  }

  @Test
  void linesAreForgottenAtTheDrainAfterAForeignChange() {
    pollNanos = Long.MAX_VALUE;
    pace = DrainPace.BRISK;
    List<Runnable> steps = List.of(() -> {}, redefinitions::incrementAndGet, () -> {}, stop::give);
    List<Integer> afterEachStep = new ArrayList<>();

    run(
        () -> {
          steps.get(afterEachStep.size()).run();
          afterEachStep.add(forgotten.get());
        });

    assertThat(afterEachStep).containsExactly(0, 0, 0, 1);
    assertThat(forgotten).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void ownChangeComesAfterADrainAndForgetsTheLinesOnce(int countedByTheJvm) {
    pollNanos = Long.MAX_VALUE;
    bufferSize = 1 << 10;
    AtomicInteger polls = new AtomicInteger();
    List<String> seen = new ArrayList<>();
    Runnable look = () -> seen.add(polls + " polls, " + forgotten + " forgotten");
    beforeRun =
        () -> {
          loop.drainNow();
          look.run();
          redefinitions.addAndGet(countedByTheJvm);
          loop.classesChanged();
          look.run();
          loop.drainNow();
          look.run();
          stop.give();
        };

    run(polls::incrementAndGet);
    loop.classesChanged();
    look.run();

    assertThat(seen)
        .containsExactly(
            "1 polls, 0 forgotten",
            "2 polls, 1 forgotten",
            "3 polls, 1 forgotten",
            "3 polls, 1 forgotten");
  }

  @Test
  void batchThatCannotBeReadBeforeAChangeIsAWarningAndTheRecordingGoesOn() throws IOException {
    pollNanos = Long.MAX_VALUE;
    bufferSize = 1 << 10;
    beforeRun =
        () -> {
          loop.drainNow();
          stop.give();
        };

    run(
        () -> {
          throw new IllegalStateException("on purpose");
        });

    assertThat(failures).isEmpty();
    assertEndsInOrderWith(2 * SAMPLES_PER_CALL);
    assertThat(warning()).contains("a batch of samples could not be read (on purpose)");
  }

  private void run(Runnable afterPoll) {
    run(afterPoll, writer -> writer);
  }

  private void run(Runnable afterPoll, UnaryOperator<WindowSink> before) {
    Instrumentation noClasses =
        (Instrumentation)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Instrumentation.class},
                (proxy, method, arguments) -> new Class<?>[0]);
    SampleListener listener = new SampleListener(bufferSize);
    Sampler sampler = new FakeSampler(pollNanos, afterPoll, afterStop, forgotten);
    Run facts = new Run().with(Fact.ENGINE, "fake").with(Fact.WARNING, "from the start");
    try (CodeCapture code = new CodeCapture(new ClassAccess(noClasses), false, false)) {
      RecordingWriter writer =
          new RecordingWriter(out, facts, code, code.locator(false, true), listener, sampler);
      loop =
          new SamplingLoop(
              sampler, listener, writer, before.apply(writer), pace, redefinitions::get);
      beforeRun.run();
      loop.run(stop, failures::add);
    }
  }

  private void assertEndsInOrderWith(long samples) throws IOException {
    List<Block> blocks = blocks();
    assertThat(((Status) blocks.get(blocks.size() - 1)).ended()).isTrue();
    assertThat(
            blocks.stream()
                .filter(Window.class::isInstance)
                .flatMap(window -> ((Window) window).sums().stream())
                .mapToLong(Sum::count)
                .sum())
        .isEqualTo(samples);
  }

  private String warning() throws IOException {
    return blocks().stream()
        .filter(Run.class::isInstance)
        .map(Run.class::cast)
        .reduce(new Run(), Run::with)
        .text(Fact.WARNING);
  }

  private List<Block> blocks() throws IOException {
    List<Block> blocks = new ArrayList<>();
    ProfileReader.read(file, id -> blocks::add);
    return blocks;
  }

  private static final class Endless implements DrainPace {
    @Override
    public long drainNanos(long lastDrainTookNanos) {
      return maxAgeNanos();
    }

    @Override
    public long maxAgeNanos() {
      return TimeUnit.DAYS.toNanos(1);
    }
  }

  private record FakeSampler(
      long pollNanos, Runnable afterPoll, Runnable afterStop, AtomicInteger forgotten)
      implements Sampler {
    @Override
    public Run facts(Event event) {
      return new Run();
    }

    @Override
    public void poll(SampleListener listener) {
      sample(listener);
      afterPoll.run();
    }

    @Override
    public void forgetLines(SampleListener listener) {
      forgotten.incrementAndGet();
    }

    @Override
    public void stop(SampleListener listener) {
      sample(listener);
      afterStop.run();
    }

    private static void sample(SampleListener listener) {
      for (int i = 0; i < SAMPLES_PER_CALL; i++) {
        listener.put(System.nanoTime(), Event.CPU, "main", new Frame[0], 1, Sum.NONE);
      }
    }
  }
}
