package dev.hotline.cli.record;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.RecordOption;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.UsageException;
import dev.hotline.format.ProfileFile;
import dev.hotline.util.Failures;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.cli.Options;

/** The agent's options as flags. The agent's own code checks them, so the two cannot disagree. */
record RecordOptions(AgentOptions agent, Path output) {
  private static Set<RecordOption> offered() {
    return EnumSet.complementOf(
        EnumSet.of(RecordOption.PIN, RecordOption.RUN, RecordOption.APPEND));
  }

  static Options addTo(Options options) {
    return addTo(options, offered());
  }

  static Options addTo(Options options, Set<RecordOption> some) {
    for (RecordOption option : some) {
      String letter = option == RecordOption.OUTPUT ? "o" : "";
      options.addOption(
          Arguments.option(letter, option.spelling(), option.argument(), option.help()));
    }
    return options;
  }

  static RecordOptions of(Arguments arguments) throws UsageException {
    Map<RecordOption, String> given = new EnumMap<>(RecordOption.class);
    for (RecordOption option : offered()) {
      boolean isList = option == RecordOption.COUNT || option == RecordOption.EVENT;
      if (isList && arguments.has(option.spelling())) {
        given.put(option, String.join(",", arguments.values(option.spelling())));
      } else if (arguments.has(option.spelling())) {
        given.put(option, arguments.value(option.spelling()).orElse(""));
      }
    }
    try {
      return new RecordOptions(
          new AgentOptions(given),
          Path.of(given.getOrDefault(RecordOption.OUTPUT, ProfileFile.DEFAULT_NAME)));
    } catch (IllegalArgumentException e) {
      throw new UsageException(Failures.describe(e));
    }
  }
}
