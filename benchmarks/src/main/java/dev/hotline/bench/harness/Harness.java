package dev.hotline.bench.harness;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What every benchmark is given.
 *
 * @param root the checkout
 * @param out takes the tables
 * @param err takes the progress
 */
public record Harness(Path root, PrintStream out, PrintStream err) {
  /** Resident from the start. In a heap that grows, a program mostly waits for page faults. */
  public static final List<String> FIXED_HEAP =
      List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");

  public Harness {
    root = root.toAbsolutePath();
  }

  public void progress(String text) {
    err.println("benchmark: " + text);
  }

  public HotlineCli hotline() {
    return new HotlineCli(root);
  }

  /** A file or a project among the workloads. */
  public Path workload(String name) {
    return root.resolve("benchmarks/workloads").resolve(name);
  }

  /** Has the workloads and the tutorial's programs. */
  public String classPath() {
    return workload("target/classes") + ":" + root.resolve("examples/target/classes");
  }

  /** What follows {@code java} to run one of those in a fixed heap. */
  public List<String> program(String mainClass, String argument) {
    return program(classPath(), mainClass, argument);
  }

  public static List<String> program(String classPath, String mainClass, String argument) {
    List<String> program = new ArrayList<>(FIXED_HEAP);
    program.addAll(List.of("-cp", classPath, mainClass, argument));
    return program;
  }

  /** Builds a workload that is a Maven project of its own, and returns its {@code target}. */
  public Path build(String name, String goal) throws IOException, InterruptedException {
    Path project = workload(name);
    try (WorkDirectory work = new WorkDirectory()) {
      work.run(List.of("mvn", "-B", "-q", "-f", project.toString(), goal));
    } catch (IOException e) {
      throw new IOException(
          "building " + project + " needs mvn on the PATH, and its repository: " + e.getMessage(),
          e);
    }
    return project.resolve("target");
  }
}
