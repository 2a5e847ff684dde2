package dev.hotline.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WeightsTest {
  @ParameterizedTest
  @ValueSource(longs = {16, 256, 1024, 3000, 1 << 20})
  void sampledObjectsOfAnySizeAddUpToTheBytesAllocated(long size) {
    long mean = 1024;
    long objects = 1_000_000;
    Random random = new Random(size);
    long weight = 0;
    double left = mean;
    for (int i = 0; i < objects; i++) {
      left -= (double) size;
      if (left <= 0) {
        weight += AllocationSource.unbiased(size, mean);
        left = (double) -mean * Math.log(1 - random.nextDouble());
      }
    }

    assertThat(weight).isCloseTo(objects * size, withinPercentage(3));
  }

  @Test
  void roundsThatTheClockSkippedAreLostSamples() {
    WallRounds punctual = new WallRounds(10);
    WallRounds late = new WallRounds(10);
    for (int round = 0; round < 100; round++) {
      punctual.add(1, 10L * round, 1);
      late.add(1, 20L * round, 1);
    }
    punctual.add(2, 0, 1); // A thread with few samples says nothing about the clock.
    punctual.add(2, 990, 1);

    assertThat(punctual.missed(500)).isZero();
    assertThat(late.missed(500)).isEqualTo(495);
    assertThat(new WallRounds(10).missed(0)).isZero();
  }

  @Test
  void aThreadWaitsOnlyIfTheProgramIsOnItsStack() {
    Frame[] program = stackOf("", "java.lang.Thread", "javafx.Stage");

    assertThat(new WaitingStacks().marked(program)).startsWith(Marks.WAITING).endsWith(program);
    assertThat(
            new WaitingStacks().marked(stackOf("", "jdk.internal.misc.Unsafe", "java.lang.Thread")))
        .isEmpty();
    assertThat(new WaitingStacks().marked(stackOf("dev.hotline.agent.Agent", "sun.instrument.I")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "true, __futex_abstimed_wait_common ___pthread_cond_timedwait ObjectMonitor::enter a.B.f",
    "true, /usr/lib/libc.so.6 Unsafe_Park jdk.internal.misc.Unsafe.park a.B.f",
    "true, epoll_wait sun.nio.ch.EPoll.wait a.B.f",
    "true, java.lang.Thread.yield0 a.B.f",
    "false, ___pthread_cond_signal jdk.internal.misc.Unsafe.unpark a.B.f",
    "false, writev sun.nio.ch.SocketDispatcher.writev0 a.B.f",
    "false, a.B.g java.lang.Thread.yield a.B.f"
  })
  void aWokenThreadWaitsUntilItIsBackFromItsWait(boolean waits, String frames) {
    Frame[] stack =
        Arrays.stream(frames.split(" ", -1))
            .map(
                name -> {
                  int dot = name.startsWith("/") ? -1 : name.lastIndexOf('.');
                  return new Method(
                      name.substring(0, Math.max(0, dot)), name.substring(dot + 1), "");
                })
            .map(method -> new Frame(method, 0, 1, FrameKind.JAVA))
            .toArray(Frame[]::new);

    assertThat(new WaitingStacks().isInWait(stack)).isEqualTo(waits);
  }

  @Test
  void timeThatIsNotedLateGoesToWhenTheProcessWasBusy() {
    LoadCurve load = new LoadCurve();
    long slice = Sum.SLICE_NANOS;
    LongStream.of(2, 5, 5, 5, 9, 9, 9, 9).forEach(it -> load.add(it * slice + 1));
    Map<Long, Long> all = new HashMap<>();
    Map<Long, Long> part = new HashMap<>();
    Map<Long, Long> idle = new HashMap<>();

    load.spread(80, 0, 20 * slice, (nanos, samples) -> all.put(nanos / slice, samples));
    load.spread(1, 3 * slice, 6 * slice, (nanos, samples) -> part.put(nanos / slice, samples));
    load.spread(7, 10 * slice, 20 * slice, (nanos, samples) -> idle.put(nanos / slice, samples));

    assertThat(all).isEqualTo(Map.of(2L, 10L, 5L, 30L, 9L, 40L));
    assertThat(part).isEqualTo(Map.of(5L, 1L));
    assertThat(idle).isEqualTo(Map.of(20L, 7L));
  }

  private static Frame[] stackOf(String... classNames) {
    return Arrays.stream(classNames)
        .map(name -> new Frame(new Method(name, "f", ""), 0, 1, FrameKind.JAVA))
        .toArray(Frame[]::new);
  }
}
