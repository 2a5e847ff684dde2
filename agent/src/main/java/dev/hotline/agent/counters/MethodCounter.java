package dev.hotline.agent.counters;

import dev.hotline.format.MethodCounts;
import dev.hotline.stack.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The counter manager's client for one method. Its invocations and its lines share a handle, so
 * that the method fetches its counters once.
 */
final class MethodCounter {
  private final int id;
  private final Method method;
  private final long sinceNanos;
  private final CountSolver solver;
  private final CounterManager.Handle handle;
  private long @Nullable [] written;

  /** {@code sinceNanos} is 0 for a method that was counted from its first call. */
  MethodCounter(
      int id, Method method, long sinceNanos, CountSolver solver, CounterManager.Handle handle) {
    this.id = id;
    this.method = method;
    this.sinceNanos = sinceNanos;
    this.solver = solver;
    this.handle = handle;
  }

  CounterManager.Handle handle() {
    return handle;
  }

  /** The counts so far, or null if they are as they were when last asked for. */
  @Nullable MethodCounts changesIn(CounterManager.Snapshot snapshot) {
    long[] values = snapshot.of(handle);
    if (Arrays.equals(values, written)) {
      return null;
    }
    written = values;
    long[] edges = solver.edgeCounts(values);
    return new MethodCounts(
        id, method, sinceNanos, Math.max(0, edges[0]), solver.lineCounts(edges));
  }
}
