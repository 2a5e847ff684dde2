package dev.hotline.annotator.cli;

import java.util.List;
import org.apache.commons.cli.Options;

/** What {@code attach} and {@code top} share: which JVM, for how long, and whether to recompile. */
record TargetOptions(String pidOrName, long durationNanos, boolean recompile) {
  static final String OPERAND = "PID|NAME";

  static Options addTo(Options options, String defaultDuration) {
    return options
        .addOption(
            Arguments.option(
                "", "duration", "TIME", "when to stop (default " + defaultDuration + ")"))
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
    return new TargetOptions(operands.get(0), nanos, !arguments.has("no-recompile"));
  }
}
