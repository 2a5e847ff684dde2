package dev.hotline.cli.command;

/** A command line that cannot be carried out as it stands. */
public final class UsageException extends Exception {
  public UsageException(String message) {
    super(message);
  }
}
