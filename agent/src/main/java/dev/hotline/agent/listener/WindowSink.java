package dev.hotline.agent.listener;

import dev.hotline.format.Window;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes each window from the organizer, on the organizer's thread. */
@FunctionalInterface
public interface WindowSink {
  /**
   * Takes a window, which may be empty.
   *
   * @param batch null if the window's stacks are whole, and otherwise the engine's own record of
   *     its samples and of all since the last batch, or {@link Batch#TO_COME}
   * @param last says that no other follows
   */
  void accept(Window window, @Nullable Batch batch, boolean last) throws IOException;
}
