package dev.hotline.bench.accuracy;

import dev.hotline.bench.harness.Harness;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A program of kernels in {@code benchmarks/workloads/kernels}. */
public enum Suite {
  KNOWN_COST("KnownCost"),
  MORE_KERNELS("MoreKernels"),
  OTHER_KERNELS("OtherKernels"),
  HELD_OUT_KERNELS("HeldOutKernels"),
  PROBES("Probes");

  public final String mainClass;

  Suite(String mainClass) {
    this.mainClass = mainClass;
  }

  static Optional<Suite> named(String name) {
    return Arrays.stream(values()).filter(suite -> suite.mainClass.equals(name)).findAny();
  }

  static String names() {
    return Arrays.stream(values()).map(suite -> suite.mainClass).collect(Collectors.joining(", "));
  }

  /** What follows {@code java} to run each kernel for so long. */
  public List<String> program(Harness harness, int millis) {
    return harness.program(mainClass, Integer.toString(millis));
  }

  public Path source(Harness harness) {
    return harness.workload("kernels/" + mainClass + ".java");
  }
}
