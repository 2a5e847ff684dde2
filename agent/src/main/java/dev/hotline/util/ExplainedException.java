package dev.hotline.util;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure whose message is whole as the user gets it, with the cause and then the remedy. */
public class ExplainedException extends IOException {
  public ExplainedException(String message) {
    super(message);
  }

  public ExplainedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
