package dev.hotline.bench.harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Runs two commands at once on a CPU each, and has them trade CPUs many times a second. On a shared
 * host each CPU's speed drifts on its own, and this way both meet the same drift. Sharing one CPU
 * would do that too, but would double all that a profiler does by the clock.
 */
public final class SideBySide {
  private static final int TURN_MILLIS = 100;

  private SideBySide() {}

  /** Returns their costs in the order given. */
  public static List<ResourceUsage> run(List<String> first, List<String> second)
      throws IOException, InterruptedException {
    try (TimedProcess one = new TimedProcess(confined(0, first));
        TimedProcess other = new TimedProcess(confined(1, second))) {
      trade(one::process, other::process, () -> one.isRunning() || other.isRunning());
      return List.of(one.cost(), other.cost());
    }
  }

  /** Has two processes trade CPUs for as long as a condition holds. */
  public static void trade(
      Supplier<Optional<ProcessHandle>> one,
      Supplier<Optional<ProcessHandle>> other,
      BooleanSupplier goesOn)
      throws IOException, InterruptedException {
    for (int turn = 0; goesOn.getAsBoolean(); turn++) {
      move(one.get(), turn % 2);
      move(other.get(), 1 - turn % 2);
      TimeUnit.MILLISECONDS.sleep(TURN_MILLIS);
    }
  }

  public static List<String> confined(int cpu, List<String> command) {
    List<String> confined = new ArrayList<>(List.of("taskset", "--cpu-list", "" + cpu));
    confined.addAll(command);
    return confined;
  }

  private static void move(Optional<ProcessHandle> process, int cpu)
      throws IOException, InterruptedException {
    if (process.isPresent()) {
      String pid = "" + process.get().pid();
      // It fails if a thread ends meanwhile, and the next turn makes that good.
      new ProcessBuilder("taskset", "--all-tasks", "--pid", "--cpu-list", "" + cpu, pid)
          .start()
          .waitFor();
    }
  }
}
