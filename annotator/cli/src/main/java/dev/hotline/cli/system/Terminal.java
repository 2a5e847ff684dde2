package dev.hotline.cli.system;

/** What the reader of an output stream can do. */
public enum Terminal {
  /** A file or a pipe. */
  NONE,
  /** It only prints. */
  DUMB,
  /** It can go back to the start of the line, but would print an escape sequence. */
  PLAIN,
  ANSI;

  /** The longest line that can be erased. */
  public static final int WIDTH = 79;

  public boolean redrawsLine() {
    return this == PLAIN || this == ANSI;
  }

  /** The text that puts a line in the place of the current one. */
  public String replacing(String line) {
    return this == ANSI ? "\r\033[K" + line : "\r" + " ".repeat(WIDTH) + "\r" + line;
  }
}
