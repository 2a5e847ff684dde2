package dev.hotline.cli.record;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.RecordOption;
import dev.hotline.api.InliningOrders;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.UsageException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.cli.Options;

/** The options with which {@code run} forces the JIT's inlining decisions. */
record ForceOptions(InliningOrders orders, Optional<String> pins) {
  static Options addTo(Options options) {
    return options
        .addOption(option("", "inline", "METHOD", "inline every call of pkg.Class::name"))
        .addOption(option("", "dont-inline", "METHOD", "inline no call of it"))
        .addOption(option("", "pin", "FILE", "repeat the decisions that 'hotline pin' wrote"));
  }

  static ForceOptions of(Arguments arguments) throws UsageException {
    try {
      return new ForceOptions(
          new InliningOrders(arguments.values("inline"), arguments.values("dont-inline")),
          arguments.value("pin"));
    } catch (IllegalArgumentException e) {
      throw new UsageException(Failures.describe(e));
    }
  }

  /** The agent's options, with the pins and with what it takes to tell whether decisions held. */
  AgentOptions applyTo(AgentOptions agent, Path workingDirectory) throws IOException {
    if (pins.isEmpty()) {
      return orders.flags().isEmpty() ? agent : agent.with(RecordOption.INLINING, "");
    }
    String text = orders.overrule(workingDirectory, pins.get());
    Path merged = Files.createTempFile("hotline-pins", ".json");
    merged.toFile().deleteOnExit();
    return agent
        .with(RecordOption.INLINING, "")
        .with(RecordOption.PIN, Files.writeString(merged, text));
  }
}
