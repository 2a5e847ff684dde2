package dev.hotline.cli.record;

import dev.hotline.agent.StartMode;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.UsageException;
import java.util.List;
import org.apache.commons.cli.Options;

/** What {@code attach} and {@code top} share: which JVM, for how long, and whether to recompile. */
record TargetOptions(String pidOrName, long durationNanos, StartMode arrival) {
  static final String OPERAND = "PID|NAME";

  static Options addTo(Options options, String defaultDuration) {
    return options
        .addOption(
            Arguments.option(
                "", "duration", "TIME", "when to stop (default " + defaultDuration + ")"))
        .addOption(
            Arguments.option(
                "",
                "recompile",
                "",
                "recompile all hot code for exact lines, which slows the target for a while"))
        .addOption(
            Arguments.option(
                "", "no-recompile", "", "leave compiled code alone, with coarse lines"));
  }

  static TargetOptions of(Arguments arguments, long defaultNanos) throws UsageException {
    List<String> operands = arguments.operands();
    if (operands.size() != 1 || operands.get(0).isBlank()) {
      throw new UsageException("give one process id or name, as 'hotline ps' lists them");
    }
    long nanos = arguments.nanos("duration", defaultNanos);
    if (nanos == 0) {
      throw new UsageException("--duration has to be more than 0");
    }
    return new TargetOptions(operands.get(0), nanos, arrivalOf(arguments));
  }

  private static StartMode arrivalOf(Arguments arguments) throws UsageException {
    if (arguments.has("recompile") && arguments.has("no-recompile")) {
      throw new UsageException("--recompile and --no-recompile contradict each other; give one");
    }
    // Even coarse code has the lines of its allocations and locks, so it can be left alone.
    if (arguments.has("no-recompile")
        || !RecordOptions.of(arguments).agent().events().get(0).isTimed()) {
      return StartMode.OBSERVING;
    }
    return arguments.has("recompile") ? StartMode.RECOMPILING : StartMode.SPARING;
  }
}
