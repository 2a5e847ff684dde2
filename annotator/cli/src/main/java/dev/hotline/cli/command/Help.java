package dev.hotline.cli.command;

import java.util.List;
import org.apache.commons.cli.Option;

/** The text of {@code --help}. */
public final class Help {
  private Help() {}

  public static String overview(List<Command> commands) {
    StringBuilder text = new StringBuilder();
    text.append("Hotline says which source lines of a JVM program take the time.\n\n");
    text.append("usage: hotline COMMAND [OPTION...]\n");
    for (Command command : commands) {
      Command.Synopsis synopsis = command.synopsis();
      text.append("\n  %-11s %s\n".formatted(synopsis.name(), synopsis.purpose()));
      text.append("  %-11s   hotline %s\n".formatted("", synopsis.example()));
    }
    return text.append("\n'hotline COMMAND --help' lists a command's options.\n").toString();
  }

  public static String of(Command command) {
    Command.Synopsis synopsis = command.synopsis();
    List<Option> options = List.copyOf(command.options().getOptions());
    StringBuilder text = new StringBuilder("usage: hotline " + synopsis.name());
    text.append(options.isEmpty() ? "" : " [OPTION...]");
    text.append(synopsis.operands().isEmpty() ? "" : " " + synopsis.operands());
    text.append("\n\n").append(synopsis.purpose()).append(options.isEmpty() ? "\n" : "\n\n");
    for (Option option : options) {
      String names =
          (option.getOpt() == null ? "    --" : "-" + option.getOpt() + ", --")
              + option.getLongOpt()
              + (option.hasArg() ? " " + option.getArgName() : "");
      text.append("  %-30s %s\n".formatted(names, option.getDescription()));
    }
    return text.append("\nexample: hotline ").append(synopsis.example()).append('\n').toString();
  }
}
