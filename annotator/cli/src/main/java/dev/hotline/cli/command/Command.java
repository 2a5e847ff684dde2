package dev.hotline.cli.command;

import java.io.IOException;
import org.apache.commons.cli.Options;

/** One of Hotline's commands. */
public interface Command {
  int SUCCESS = 0;
  int FAILURE = 1;
  int USAGE = 2;
  int GATE_FAILED = 3;

  /**
   * What {@code --help} says about a command.
   *
   * @param operands what follows the options
   * @param example a command line, without the program's name
   */
  record Synopsis(String name, String operands, String purpose, String example) {}

  Synopsis synopsis();

  Options options();

  /** Whether the first operand ends the options, as it does when it is another program. */
  default boolean takesCommand() {
    return false;
  }

  /** Returns the exit code. An exception's message is the line that the user gets. */
  int run(Arguments arguments, Console console) throws IOException, UsageException;
}
