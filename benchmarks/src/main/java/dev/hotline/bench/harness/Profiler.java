package dev.hotline.bench.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A profiler under comparison, set to take a sample each millisecond. */
public interface Profiler {
  /**
   * Runs a program once.
   *
   * @param program what follows the flags on a {@code java} command
   * @return a file of collapsed stacks with lines for each view of the run, by the view's name
   */
  Map<String, Path> profile(Jdk jdk, List<String> program, WorkDirectory work)
      throws IOException, InterruptedException;
}
