package dev.hotline.agent.listener;

import dev.hotline.format.Window;
import java.io.IOException;

/** Takes each window from the organizer, on the organizer's thread. */
@FunctionalInterface
public interface WindowSink {
  /** The window may be empty, and {@code last} says that no other follows. */
  void accept(Window window, boolean last) throws IOException;
}
