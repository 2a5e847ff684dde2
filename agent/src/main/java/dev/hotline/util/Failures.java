package dev.hotline.util;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Puts an exception into words, since several of the JDK's give only a path as their message. */
public final class Failures {
  private Failures() {}

  /** One line, with no stack trace. */
  public static String describe(Throwable failure) {
    String message = failure.getMessage();
    if (message == null) {
      return failure.getClass().getSimpleName();
    }
    String line =
        message.indexOf('\n') < 0 && message.indexOf('\r') < 0
            ? message
            : message.replaceAll("\\s*\\R\\s*", " ");
    if (failure.getClass() == IOException.class) {
      return line; // The usual case loads none of the classes below.
    }
    if (failure instanceof NoSuchFileException) {
      return line + ": no such file or directory";
    }
    if (failure instanceof AccessDeniedException) {
      return line + ": permission denied";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return line + ": a file is in the way";
    }
    return line;
  }
}
