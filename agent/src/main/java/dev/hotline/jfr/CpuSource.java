package dev.hotline.jfr;

import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Longs;
import java.util.Arrays;

/** Samples of CPU time. */
final class CpuSource implements SampleSource {
  // Most periods are alike, and the odd short one is no measure for them.
  private static final int SHORT_PART = 20;
  private static final int NOTABLE_BIASED_PART = 8;
  private static final double MOST_NANOS = 1e11;

  private static final String PERIOD = "samplingPeriod";

  private volatile long unitNanos;
  private long carried;
  private long samples;
  private long biased;
  private volatile boolean oftenBiased;

  @Override
  public Run facts() {
    Run facts = unitNanos > 0 ? new Run().with(Fact.SAMPLE_NANOS, unitNanos) : new Run();
    return oftenBiased
        ? facts.with(
            Fact.WARNING,
            "the Flight Recorder took many stacks at the next safepoint, so their lines are biased"
                + " towards calls and loop ends; trust the methods more, or record with another engine")
        : facts;
  }

  /** Each has the CPU time that it stands for, which follows the load and the kernel's tick. */
  private void readCpuTime(JfrChunk chunk, RawSink sink) {
    if (unitNanos == 0) {
      unitNanos = shortPeriod(chunk);
    }
    SampleEvents in = chunk.events().samplesOf(JfrChunk.CPU_TIME_SAMPLE);
    int period = in.field(PERIOD);
    int isBiased = in.field("biased");
    // One whose stack could not be read has taken its time all the same.
    while (in.next()) {
      carried += nanosOf(chunk, in.get(period));
      long weight = Math.max(1, (carried + unitNanos / 2) / unitNanos);
      carried = Math.max(-unitNanos, carried - weight * unitNanos);
      samples++;
      biased += in.get(isBiased) == 0 ? 0 : 1;
      in.passTo(sink, weight, false);
    }
    oftenBiased = biased * NOTABLE_BIASED_PART > samples;
  }

  private static long shortPeriod(JfrChunk chunk) {
    Longs periods = new Longs();
    SampleEvents in = chunk.events().samplesOf(JfrChunk.CPU_TIME_SAMPLE);
    for (int period = in.field(PERIOD); in.next(); ) {
      periods.add(nanosOf(chunk, in.get(period)));
    }
    long[] sorted = new long[periods.size()];
    Arrays.setAll(sorted, periods::get);
    Arrays.sort(sorted);
    // To the microsecond, since a period in ticks is a little off.
    return Math.max(1, (sorted[sorted.length / SHORT_PART] + 500) / 1000) * 1000;
  }

  private static long nanosOf(JfrChunk chunk, long ticks) {
    return (long) Math.max(0, Math.min((double) ticks * chunk.nanosPerTick(), MOST_NANOS));
  }

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    // Both events may be on, and they measure the same time.
    if (chunk.events().has(JfrChunk.CPU_TIME_SAMPLE)) {
      readCpuTime(chunk, sink);
    } else {
      WallStates states = new WallStates(chunk);
      SampleEvents in = chunk.events().samplesOf(JfrChunk.EXECUTION_SAMPLE);
      for (int state = in.field("state"); in.next(); ) {
        if (!states.isOfWallTime(in.get(state))) {
          in.passTo(sink, 1, false);
        }
      }
    }
  }
}
