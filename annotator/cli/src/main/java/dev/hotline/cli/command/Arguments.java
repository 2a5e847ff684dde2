package dev.hotline.cli.command;

import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.util.Durations;
import dev.hotline.util.Failures;
import dev.hotline.util.Glob;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** A command's arguments, parsed. Options go by their long names. */
public final class Arguments {
  private final String commandName;
  private final List<String> words;
  private final CommandLine line;

  public Arguments(Command command, Options options, List<String> words) throws UsageException {
    this.commandName = command.synopsis().name();
    this.words = words;
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      this.line = parser.parse(options, words.toArray(String[]::new), command.takesCommand());
    } catch (UnrecognizedOptionException e) {
      throw unknownOption(e.getOption());
    } catch (MissingArgumentException e) {
      throw new UsageException(
          "--" + e.getOption().getLongOpt() + " needs a value, " + e.getOption().getArgName());
    } catch (ParseException e) {
      throw new UsageException(Failures.describe(e));
    }
    // Where the first operand ends the options, the parser takes an unknown option for it.
    if (command.takesCommand() && !operands().isEmpty() && operands().get(0).startsWith("-")) {
      throw unknownOption(operands().get(0));
    }
  }

  private static UsageException unknownOption(String option) {
    return new UsageException("unknown option " + option);
  }

  /** An option, with empty strings for a letter or a value that it does not have. */
  public static Option option(String letter, String name, String value, String help) {
    Option.Builder option =
        Option.builder(letter.isEmpty() ? null : letter).longOpt(name).desc(help);
    return (value.isEmpty() ? option : option.hasArg().argName(value)).get();
  }

  /** The command as it was typed, for a shell. */
  public String commandLine() {
    return quoted(Stream.concat(Stream.of("hotline", commandName), words.stream()).toList());
  }

  /** Words that the system's shell reads back as the same. */
  static String quoted(List<String> words) {
    return OperatingSystem.current().shell().quoted(words);
  }

  public List<String> operands() {
    return line.getArgList();
  }

  public boolean has(String name) {
    return line.hasOption(name);
  }

  /** The option's value; its last, if it is given twice. */
  public Optional<String> value(String name) {
    List<String> values = values(name);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
  }

  public List<String> values(String name) {
    String[] values = line.getOptionValues(name);
    return values == null ? List.of() : List.of(values);
  }

  /** The items of every value, split at commas. As for opannotate, {@code \,} is a comma. */
  public List<String> list(String name) {
    return values(name).stream()
        .flatMap(value -> List.of(value.split("(?<!\\\\),")).stream())
        .filter(item -> !item.isEmpty())
        .map(item -> item.replace("\\,", ","))
        .toList();
  }

  /** A list whose items have to be valid globs. */
  public List<String> globs(String name) throws UsageException {
    for (String item : list(name)) {
      try {
        new Glob(item);
      } catch (IllegalArgumentException e) {
        throw new UsageException("--" + name + " '" + item + "' " + e.getMessage());
      }
    }
    return list(name);
  }

  /** One of {@code choices}, of which the first is the default. */
  public String choice(String name, List<String> choices) throws UsageException {
    String value = value(name).orElse(choices.get(0));
    if (!choices.contains(value)) {
      throw new UsageException(
          "unknown --" + name + " '" + value + "'; use " + String.join(", ", choices));
    }
    return value;
  }

  /** A whole number of at least 1. */
  public Optional<Integer> count(String name) throws UsageException {
    Optional<String> value = value(name);
    if (value.isPresent() && !value.get().matches("0*[1-9]\\d{0,8}")) {
      throw new UsageException("--" + name + " '" + value.get() + "' is not a number from 1 up");
    }
    return value.map(Integer::valueOf);
  }

  /** A number from 0 up, with or without a percent sign. */
  public Optional<Double> percent(String name) throws UsageException {
    Optional<String> value = value(name).map(it -> it.replaceFirst("%$", ""));
    if (value.isPresent() && !value.get().matches("\\d{1,9}(\\.\\d*)?|\\.\\d+")) {
      throw new UsageException(
          "--" + name + " '" + value(name).orElseThrow() + "' is not a percentage, such as 10%");
    }
    return value.map(Double::valueOf);
  }

  public long nanos(String name, long otherwise) throws UsageException {
    Optional<String> value = value(name);
    if (value.isEmpty()) {
      return otherwise;
    }
    return Durations.parse(value.get())
        .orElseThrow(
            () ->
                new UsageException(
                    "--" + name + " '" + value.get() + "' is not a time such as 500ms, 10s or 2m"));
  }
}
