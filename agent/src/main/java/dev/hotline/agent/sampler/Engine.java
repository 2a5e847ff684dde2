package dev.hotline.agent.sampler;

import dev.hotline.format.Event;
import java.io.IOException;

/** A way to take samples, and a rung of the {@link Ladder}. */
interface Engine {
  String name();

  default boolean samples(Event event) {
    return event == Event.CPU;
  }

  /**
   * Checks that it cannot hurt this program. The user may force it all the same.
   *
   * @throws IOException with the reason and the remedy
   */
  default void checkHarmless() throws IOException {}

  /**
   * Begins to sample.
   *
   * @throws IOException with the reason, if the engine does not work here
   */
  Sampler start(SamplingRequest request) throws IOException;
}
