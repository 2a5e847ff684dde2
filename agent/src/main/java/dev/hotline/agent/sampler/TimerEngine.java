package dev.hotline.agent.sampler;

import java.util.List;

/** A Java thread that reads stacks. It needs nothing, and sees threads only at safepoints. */
final class TimerEngine implements Engine {
  @Override
  public String name() {
    return "timer";
  }

  @Override
  public Sampler start(List<SamplingRequest> requests) {
    return new TimerSampler(requests.get(0).intervalNanos());
  }
}
