package dev.hotline.agent.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapTest {
  @ParameterizedTest
  @CsvSource({"16, 1", "64, 4", "8192, 4", "32768, 16", "65536, 32", "4000000, 32"})
  void reserveFitsWholeRegionsAndSuitsTheHeap(long heapMegabytes, int megabytes) {
    assertThat(Heap.workingBytes(heapMegabytes << 20))
        .isBetween((megabytes << 20) - 1024, (megabytes << 20) - 24);
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:+ExitOnOutOfMemoryError, true",
    "-XX:+HeapDumpOnOutOfMemoryError, true",
    "-XX:OnOutOfMemoryError=stop.sh, true",
    "-agentpath:/opt/libkill.so, true",
    "-javaagent:hotline-agent.jar, false"
  })
  void heapIsNotProbedWhereACaughtErrorWouldCount(String argument, boolean counts) {
    assertThat(Heap.actsOnOutOfMemory(List.of("-Xmx32m", argument))).isEqualTo(counts);
  }
}
