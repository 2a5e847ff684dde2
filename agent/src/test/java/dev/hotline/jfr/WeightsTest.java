package dev.hotline.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

  private static Frame[] stackOf(String... classNames) {
    return Arrays.stream(classNames)
        .map(name -> new Frame(new Method(name, "f", ""), 0, 1, FrameKind.JAVA))
        .toArray(Frame[]::new);
  }
}
