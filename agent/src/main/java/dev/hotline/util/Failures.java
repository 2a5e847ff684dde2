package dev.hotline.util;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts an exception into words, since several of the JDK's give only a path as their message. */
public final class Failures {
  private Failures() {}

  /** The same without the paths, for a caller that names the file itself. */
  public static String reason(Throwable failure) {
    if (!(failure instanceof FileSystemException)) {
      return describe(failure);
    }
    String reason = ((FileSystemException) failure).getReason();
    return reason == null ? reasonOfKind(failure) : reason;
  }

  private static String reasonOfKind(Throwable failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or directory";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof FileAlreadyExistsException
        ? "a file is in the way"
        : failure.getClass().getSimpleName();
  }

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
    boolean isBare =
        failure instanceof FileSystemException
            && ((FileSystemException) failure).getReason() == null;
    return isBare ? line + ": " + reasonOfKind(failure) : line;
  }
}
