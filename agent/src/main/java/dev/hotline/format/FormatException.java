package dev.hotline.format;

import dev.hotline.util.ExplainedException;

/** A file, or a part of one, that is not what it has to be. The message is for the user. */
public final class FormatException extends ExplainedException {
  public FormatException(String message) {
    super(message);
  }

  public FormatException(String message, Throwable cause) {
    super(message, cause);
  }
}
