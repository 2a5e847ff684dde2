package dev.hotline.agent.sampler;

import dev.hotline.format.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of async-profiler's own. For CPU time, it serves where there is no {@link Ticker}. */
final class BuiltInTrigger implements Trigger {
  private final Run facts;
  private final SamplingRequest request;
  private String event;
  private @Nullable DescriptorGuard perf;

  /** {@code perf} is null unless the event is one of perf's. */
  BuiltInTrigger(String event, Run facts, SamplingRequest request, @Nullable DescriptorGuard perf) {
    this.event = event;
    this.facts = facts;
    this.request = request;
    this.perf = perf;
  }

  /** The options for one of its clocks of CPU time. */
  static String timer(String event, SamplingRequest request) {
    return "event=" + event + ",interval=" + request.intervalNanos() + AsyncLibrary.signalOption();
  }

  @Override
  public String event() {
    return event;
  }

  @Override
  public Run facts() {
    return facts;
  }

  @Override
  public boolean review(List<String> warnings) {
    if (perf == null || !perf.isTimeToLeave()) {
      return false;
    }
    warnings.add(perf.leaving(false));
    perf = null;
    event = timer("ctimer", request);
    return true;
  }

  @Override
  public void stop(List<String> warnings) {
    if (perf != null && perf.hasStopped()) {
      warnings.add(DescriptorGuard.STOPPED);
    }
  }
}
