package dev.hotline.cli.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;

class CountedJvmTest {
  @Test
  void aProcessThatExitsWhileItIsAskedHasNoDetails() {
    ProcessHandle exiting =
        (ProcessHandle)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ProcessHandle.class},
                (proxy, method, arguments) -> {
                  throw new RuntimeException("Input/output error");
                });

    assertThat(CountedJvm.infoOf(exiting)).isEmpty();
    assertThat(CountedJvm.infoOf(ProcessHandle.current())).isPresent();
  }
}
