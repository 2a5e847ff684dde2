package dev.hotline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.Help;
import dev.hotline.cli.command.StandardOutput;
import dev.hotline.cli.command.StandardStream;
import dev.hotline.cli.command.StatusLine;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.ide.IdeCommand;
import dev.hotline.cli.record.AgentPathCommand;
import dev.hotline.cli.record.AttachCommand;
import dev.hotline.cli.record.CompareCommand;
import dev.hotline.cli.record.JmhPathCommand;
import dev.hotline.cli.record.PsCommand;
import dev.hotline.cli.record.RunCommand;
import dev.hotline.cli.record.TopCommand;
import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.cli.view.AnnotateCommand;
import dev.hotline.cli.view.DiffCommand;
import dev.hotline.cli.view.ExportCommand;
import dev.hotline.cli.view.LspCommand;
import dev.hotline.cli.view.PinCommand;
import dev.hotline.cli.view.ReportCommand;
import dev.hotline.cli.view.WhyCommand;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Options;

/** Picks the command, and turns whatever stops it into one line and an exit code. */
public final class Main {
  private static final List<Command> COMMANDS =
      List.of(
          new RunCommand(),
          new AttachCommand(),
          new PsCommand(),
          new TopCommand(),
          new AgentPathCommand(),
          new JmhPathCommand(),
          new ReportCommand(),
          new AnnotateCommand(),
          new WhyCommand(),
          new DiffCommand(),
          new CompareCommand(),
          new PinCommand(),
          new ExportCommand(),
          new LspCommand(),
          new IdeCommand());

  private static final List<String> HELP = List.of("--help", "-h", "help");

  private Main() {}

  public static void main(String[] args) {
    OutputStream out = StandardStream.OUT.forText(new StandardOutput());
    OutputStream err = StandardStream.ERR.forText(new FileOutputStream(FileDescriptor.err));
    StatusLine status = new StatusLine(err, System::nanoTime);
    Console console =
        new Console(
            new BufferedOutputStream(status.before(out), 1 << 16),
            new PrintStream(status.before(err), true, UTF_8),
            Path.of("").toAbsolutePath(),
            System.getenv(),
            System.getProperty("hotline.program", "hotline"),
            new HeapTrimmer(status));
    status.start(() -> StandardStream.ERR.terminal(console));
    int exit = run(OperatingSystem.current().arguments(List.of(args)), console);
    status.clear();
    String archive = System.getProperty("hotline.archive");
    if (archive != null && exit == Command.SUCCESS) {
      StartupArchive.orderIfUnusable(archive);
    }
    System.exit(exit);
  }

  /** Runs a command line, and returns its exit code. */
  public static int run(List<String> args, Console console) {
    if (args.size() > 1 && HELP.contains(args.get(0))) {
      String topic = args.get(1);
      return run(HELP.contains(topic) ? List.of(topic) : List.of(topic, "--help"), console);
    }
    String name = args.isEmpty() ? "" : args.get(0);
    Command command =
        COMMANDS.stream().filter(c -> c.synopsis().name().equals(name)).findFirst().orElse(null);
    int exit = Command.SUCCESS;
    try {
      exit =
          command == null
              ? runWithoutCommand(name, console)
              : run(command, args.subList(1, args.size()), console);
      console.out().flush();
      return exit;
    } catch (UsageException e) {
      console.say(
          e.getMessage() + "; see 'hotline " + (command == null ? "" : name + " ") + "--help'");
      return Command.USAGE;
    } catch (StandardOutput.ReaderLeft e) {
      return exit;
    } catch (ExplainedException e) {
      console.say(Failures.describe(e));
    } catch (IOException | UncheckedIOException e) {
      console.say(Failures.describe(e) + "; check the input and where the output goes");
    } catch (InvalidPathException e) {
      console.say(Failures.describe(e) + "; if the name is not ASCII, set LC_ALL=C.UTF-8");
    } catch (OutOfMemoryError e) {
      console.say("out of memory; narrow the view, or run hotline.jar with a larger -Xmx");
    } catch (RuntimeException | StackOverflowError e) {
      StackTraceElement[] trace = e.getStackTrace();
      console.say(
          "a bug in Hotline: "
              + e
              + (trace.length == 0 ? "" : " at " + trace[0])
              + "; please report it");
    }
    return Command.FAILURE;
  }

  private static int run(Command command, List<String> args, Console console)
      throws IOException, UsageException {
    Options options = command.options().addOption(Arguments.option("h", "help", "", "this text"));
    Arguments arguments = new Arguments(command, options, args);
    if (arguments.has("help")) {
      console.print(out -> out.write(Help.of(command)));
      return Command.SUCCESS;
    }
    if (command.synopsis().operands().isEmpty() && !arguments.operands().isEmpty()) {
      throw new UsageException(command.synopsis().name() + " takes no arguments");
    }
    return command.run(arguments, console);
  }

  private static int runWithoutCommand(String word, Console console)
      throws IOException, UsageException {
    String text =
        switch (word) {
          case "--help", "-h", "help" -> Help.overview(COMMANDS);
          case "--version" -> Build.current().describe();
          case "" -> throw new UsageException("no command is given");
          default ->
              throw new UsageException(
                  word.startsWith("-")
                      ? "a command has to come before " + word
                      : "unknown command '" + word + "'");
        };
    console.print(out -> out.write(text));
    return Command.SUCCESS;
  }
}
