package dev.hotline.agent.sampler;

import java.io.IOException;

/** A way to take samples, and a rung of the {@link Ladder}. */
interface Engine {
  String name();

  /**
   * Begins to sample.
   *
   * @throws IOException with the reason, if the engine does not work here
   */
  Sampler start(Request request) throws IOException;
}
