package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The native library's interrupts, whose samples add up to the CPU time of the process. */
final class Ticker implements Trigger {
  /** In the library's order. */
  enum Perf {
    NONE,
    CPU_CLOCK,
    CYCLES
  }

  private final Perf perf;
  private final long count;
  private final SamplingRequest request;
  private @Nullable DescriptorGuard watch;
  private volatile Run facts;

  /** {@code count} is perf's nanoseconds or cycles for a sample. */
  Ticker(
      Perf perf, long count, Run facts, SamplingRequest request, @Nullable DescriptorGuard watch) {
    this.perf = perf;
    this.count = count;
    Run all = facts.with(Fact.TICK_NANOS, Jvmti.tickNanos());
    this.facts = request.event().includesKernel() ? all : all.with(Fact.USER_ONLY, true);
    this.request = request;
    this.watch = watch;
  }

  /** This engine does nothing for each thread, and the library takes its one timer back. */
  @Override
  public String event() {
    return "event=itimer,interval=1000s";
  }

  @Override
  public Run facts() {
    return facts;
  }

  @Override
  @SuppressWarnings("EnumOrdinal")
  public void start() {
    Jvmti.startTicker(
        perf.ordinal(),
        request.intervalNanos(),
        count,
        request.event().includesKernel(),
        AsyncLibrary.preferredSignal());
    settle();
  }

  @Override
  public boolean review(List<String> warnings) {
    settle();
    if (watch != null && watch.isTimeToLeave()) {
      Jvmti.dropPerf();
      warnings.add(watch.leaving(true));
      watch = null;
    }
    return false;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time drives it.
  private void settle() {
    facts = facts.with(Fact.SAMPLE_NANOS, Jvmti.settleTicker());
  }

  @Override
  public void stop(List<String> warnings) {
    Jvmti.stopTicker();
    settle();
  }

  @Override
  public boolean canAim() {
    return true;
  }

  @Override
  public long cpuNanos() {
    return Jvmti.tickerCpuNanos();
  }
}
