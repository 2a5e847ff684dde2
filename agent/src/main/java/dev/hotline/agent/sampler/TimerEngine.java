package dev.hotline.agent.sampler;

/** A Java thread that reads stacks. It needs nothing, and sees threads only at safepoints. */
final class TimerEngine implements Engine {
  @Override
  public String name() {
    return "timer";
  }

  @Override
  public Sampler start(SamplingRequest request) {
    return new TimerSampler(request.intervalNanos());
  }
}
