package dev.hotline.stack;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadRoleTest {
  @ParameterizedTest
  @CsvSource({
    "C1 CompilerThread0, JIT",
    "C2 CompilerThread11, JIT",
    "JVMCI-native CompilerThread0, JIT",
    "Sweeper thread, JIT",
    "GC Thread#3, GC",
    "G1 Conc#0, GC",
    "G1 Main Marker, GC",
    "ZWorkerYoung#0, GC",
    "ZDriverMajor, GC",
    "Shenandoah Control Thread, GC",
    "VM Thread, JVM",
    "VM Periodic Task Thread, JVM",
    "Monitor Deflation Thread, JVM",
    "Signal Dispatcher, JVM",
    "hotline-driver, AGENT",
    "main, PROGRAM",
    "pool-1-thread-1, PROGRAM"
  })
  void isTheSameUnderEachSystemsName(String name, ThreadRole role) {
    String onLinux = name.substring(0, Math.min(15, name.length()));
    String onMacOs = "Java: " + name;

    assertThat(ThreadRole.of(name)).isEqualTo(role);
    assertThat(ThreadRole.of(onLinux)).isEqualTo(role);
    assertThat(ThreadRole.of(onMacOs)).isEqualTo(role);
  }
}
