package dev.hotline.cli.record;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.RecordOption;
import dev.hotline.annotator.pin.Directives;
import dev.hotline.annotator.pin.MethodPattern;
import dev.hotline.annotator.pin.Order;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.UsageException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Options;

/** The options with which {@code run} forces the JIT's inlining decisions. */
record ForceOptions(List<Order> orders, Optional<String> pins) {
  // Far more than the JVM's 49 directives can fill.
  private static final long LARGEST_FILE = 16 << 20;

  static Options addTo(Options options) {
    return options
        .addOption(option("", "inline", "METHOD", "inline every call of pkg.Class::name"))
        .addOption(option("", "dont-inline", "METHOD", "inline no call of it"))
        .addOption(option("", "pin", "FILE", "repeat the decisions that 'hotline pin' wrote"));
  }

  static ForceOptions of(Arguments arguments) throws UsageException {
    List<Order> orders = new ArrayList<>();
    for (String text : arguments.values("inline")) {
      orders.add(new Order(true, pattern("inline", text)));
    }
    for (String text : arguments.values("dont-inline")) {
      MethodPattern callee = pattern("dont-inline", text);
      for (Order other : orders) {
        // Which of the two would win depends on the compiler and on the JDK.
        if (other.inline() && other.callee().overlaps(callee)) {
          throw new UsageException(
              "--inline "
                  + other.callee()
                  + " and --dont-inline "
                  + text
                  + " name the same method");
        }
      }
      orders.add(new Order(false, callee));
    }
    return new ForceOptions(orders, arguments.value("pin"));
  }

  private static MethodPattern pattern(String option, String text) throws UsageException {
    String mended = text.replaceFirst("[.#](?=[^.(]*(\\(|$))", "::").replaceFirst("\\(.*", "");
    return MethodPattern.parse(text)
        .orElseThrow(
            () ->
                new UsageException(
                    "--%s '%s' is not a method such as %s"
                        .formatted(
                            option,
                            text,
                            MethodPattern.parse(mended).isPresent() ? mended : "pkg.Class::name")));
  }

  List<String> flags() {
    return Order.flags(orders);
  }

  /** The agent's options, with the pins and with what it takes to tell whether decisions held. */
  AgentOptions applyTo(AgentOptions agent, Path workingDirectory) throws IOException {
    AgentOptions logging =
        orders.isEmpty() && pins.isEmpty() ? agent : agent.with(RecordOption.INLINING, "");
    if (pins.isEmpty()) {
      return logging;
    }
    String text = read(workingDirectory.resolve(pins.get())).text();
    Path merged = Files.createTempFile("hotline-pins", ".json");
    merged.toFile().deleteOnExit();
    return logging.with(RecordOption.PIN, Files.writeString(merged, text));
  }

  private Directives read(Path file) throws IOException {
    try {
      if (!Files.isRegularFile(file)) {
        throw new IOException(
            Files.exists(file) ? "it is no file of directives" : "it is not there");
      } else if (Files.size(file) > LARGEST_FILE) {
        throw new IOException("it is over the limit of 16 MB");
      }
      return Directives.read(Files.readAllBytes(file), orders);
    } catch (IOException e) {
      throw new IOException(
          "cannot pin with %s: %s; write it with 'hotline pin -o FILE PROFILE'"
              .formatted(pins.orElseThrow(), Failures.describe(e)),
          e);
    }
  }
}
