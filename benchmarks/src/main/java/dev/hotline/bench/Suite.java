package dev.hotline.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A program of kernels in {@code benchmarks/workloads/kernels}. */
enum Suite {
  KNOWN_COST("KnownCost"),
  MORE_KERNELS("MoreKernels"),
  OTHER_KERNELS("OtherKernels"),
  HELD_OUT_KERNELS("HeldOutKernels"),
  PROBES("Probes");

  /** In a heap that keeps growing, a program that allocates mostly waits for page faults. */
  static final List<String> FIXED_HEAP = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");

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

  /** What follows {@code java} to run each kernel for so long. */
  List<String> program(Path root, int millis) {
    return command(root, mainClass, Integer.toString(millis));
  }

  static List<String> command(Path root, String mainClass, String argument) {
    return commandIn(classPath(root), mainClass, argument);
  }

  static List<String> commandIn(Object classes, String mainClass, String argument) {
    List<String> command = new ArrayList<>(FIXED_HEAP);
    command.addAll(List.of("-cp", classes.toString(), mainClass, argument));
    return command;
  }

  /** The kernels and the tutorial's programs. */
  static String classPath(Path root) {
    return root.resolve("benchmarks/target/classes")
        + ":"
        + root.resolve("examples/target/classes");
  }

  Path source(Path root) {
    return root.resolve("benchmarks/workloads/kernels").resolve(mainClass + ".java");
  }
}
