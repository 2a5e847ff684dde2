package dev.hotline.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** A program of kernels in {@code examples/workloads}. */
enum Suite {
  KNOWN_COST("KnownCost"),
  MORE_KERNELS("MoreKernels"),
  HELD_OUT_KERNELS("HeldOutKernels");

  final String mainClass;

  Suite(String mainClass) {
    this.mainClass = mainClass;
  }

  static Optional<Suite> named(String name) {
    return Arrays.stream(values()).filter(suite -> suite.mainClass.equals(name)).findAny();
  }

  static String names() {
    return Arrays.stream(values()).map(suite -> suite.mainClass).collect(Collectors.joining(", "));
  }

  Path source(Path root) {
    return root.resolve("examples/workloads").resolve(mainClass + ".java");
  }
}
