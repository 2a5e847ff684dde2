package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A second copy of async-profiler, which takes the samples of CPU time while the first writes its
 * own out and would drop them. It takes some megabytes, so it is loaded only once such losses
 * matter.
 */
final class SpareProfiler {
  private static final int FEWEST_LOST = 40;
  private static final int SAMPLES_FOR_EACH_LOST = 100;

  private final SamplingRequest request;
  private AsyncSampler.@Nullable Commands profiler;
  private boolean unavailable;
  private @Nullable AsyncOutput output;

  SpareProfiler(SamplingRequest request) {
    this.request = request;
  }

  /** Returns whether the samples go to it from now. */
  boolean stepIn(String options, SampleListener listener) {
    long lost = listener.lost(Event.CPU);
    if (unavailable
        || (profiler == null
            && (lost < FEWEST_LOST
                || lost * SAMPLES_FOR_EACH_LOST < listener.drained(Event.CPU)))) {
      return false;
    }
    try {
      profiler = AsyncLibrary.spare();
      output = AsyncOutput.start(profiler, options, List.of(request));
    } catch (IOException | IllegalStateException e) {
      unavailable = true; // The losses are counted, as they were.
      return false;
    }
    Jvmti.aimProfiler(AsyncLibrary.SPARE);
    return true;
  }

  /** Sends the samples back to the first copy, and hands over those that it has taken. */
  void stepOut(SampleListener listener) throws IOException {
    Jvmti.aimProfiler(AsyncLibrary.MAIN);
    try (AsyncOutput taken = output) {
      output = null;
      if (taken != null && profiler != null) {
        profiler.execute(AsyncOutput.STOP);
        taken.drain(AsyncMetrics.of(profiler), listener);
      }
    }
  }
}
