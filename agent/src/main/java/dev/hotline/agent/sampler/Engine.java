package dev.hotline.agent.sampler;

import dev.hotline.format.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A way to take samples, and a rung of the {@link Ladder}. */
interface Engine {
  String name();

  default boolean samples(Event event) {
    return event == Event.CPU;
  }

  /** Those of the events that are still wanted which it would sample in one start. */
  default List<Event> takes(List<Event> wanted) {
    List<Event> events = new ArrayList<>(wanted);
    events.removeIf(event -> !samples(event));
    return events;
  }

  /** What it is called as the engine of one event that it takes. */
  default String nameFor(Event event) {
    return name();
  }

  /** Whether it cannot start while another runs. */
  default boolean conflictsWith(Engine running) {
    return false;
  }

  /**
   * Whether it samples only what an event's engine cannot see. It then starts after the others,
   * beside that engine, and its weights have to be in that engine's unit.
   */
  default boolean supplements() {
    return false;
  }

  /**
   * Checks that it cannot hurt this program. The user may force it all the same.
   *
   * @throws IOException with the reason and the remedy
   */
  default void checkHarmless() throws IOException {}

  /**
   * Begins to sample the events that it {@link #takes}, which come in their order.
   *
   * @throws IOException with the reason, if the engine does not work here
   */
  Sampler start(List<SamplingRequest> requests) throws IOException;
}
