package dev.hotline.agent.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThisProcessTest {
  @Test
  void agreesWithTheJdk() {
    long before = jdkCpuNanos();
    long nanos = ThisProcess.cpuNanos();

    assertThat(nanos).isBetween(before, jdkCpuNanos());
    assertThat(ThisProcess.pid()).isEqualTo(ProcessHandle.current().pid());
  }

  @Test
  void pidIsThatOfTheInnermostNamespace() {
    assertThat(ThisProcess.pidIn("Pid:\t4711\nNSpid:\t4711\t7\nNSpgid:\t9\n")).isEqualTo(7);
    assertThat(ThisProcess.pidIn("Pid:\t4711\n")).isZero();
  }

  @Test
  void nameMayHoldSpacesAndParentheses() {
    String stat = "7 (a) 1 (b) S 1 7 7 0 -1 4194560 900 0 0 0 120 30 5 6 20 0";

    assertThat(ThisProcess.cpuNanosIn(stat)).isEqualTo(1_500_000_000L);
  }

  private static long jdkCpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }
}
