package dev.hotline.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.DiagnosticCommands;
import dev.hotline.agent.host.Texts;
import dev.hotline.agent.host.ThisProcess;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Failures;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What makes a recording comparable with others: the run that it is part of, and its pins. */
final class Conditions {
  private Conditions() {}

  /**
   * Applies the pins, and returns the facts that say so.
   *
   * @throws IOException with the cause and the remedy, if the JVM does not take the pins
   */
  static Run establish(AgentOptions options, ClassAccess access) throws IOException {
    Run facts = new Run();
    if (options.has(RecordOption.RUN)) {
      List<String> run = Texts.split(options.value(RecordOption.RUN), ':');
      facts = facts.with(Fact.SERIES, run.get(0)).with(Fact.REPEAT, run.get(1));
    }
    if (options.has(RecordOption.PIN)) {
      Path file = options.pins(ThisProcess.pid());
      if (options.has(RecordOption.APPEND) && !Files.exists(file)) {
        // Some process that outlived its run passed the option on, and the user waits for nothing.
        throw new IllegalStateException(file + " is gone");
      }
      facts = facts.with(Fact.DIRECTIVES, pin(file, access.instrumentation()));
    }
    return facts;
  }

  /** {@code -XX:CompilerDirectivesFile} would do this too, but it prints on stdout. */
  private static String pin(Path file, Instrumentation instrumentation) throws IOException {
    String directives;
    String answer;
    try (InputStream in = new FileInputStream(file.toFile())) {
      directives = new String(in.readAllBytes(), UTF_8);
      answer = DiagnosticCommands.addDirectives(file, instrumentation);
    } catch (IOException e) {
      throw new IOException("cannot pin: " + Failures.describe(e) + "; run without the pins", e);
    }
    // It reports a pattern that it cannot read, and yet says that it has added the rest.
    if (!answer.strip().matches("\\d+ compiler directives added")) {
      throw new IOException(
          "the JVM refused the pins ("
              + answer.strip().lines().findFirst().orElse("it gave no reason")
              + "); mend them, or write them anew with 'hotline pin'");
    }
    return directives;
  }
}
