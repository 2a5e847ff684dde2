package dev.hotline.cli.command;

import static java.util.Comparator.comparing;

import dev.hotline.api.Warning;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

/** Picks the few warnings that a user will read, unless all are asked for. */
public final class WarningList {
  private static final int MOST = 3;

  private WarningList() {}

  public static Option option() {
    return Arguments.option("", "verbose", "", "every warning, in full");
  }

  /** Those that matter most come first. One that changes no figure is left out. */
  public static List<String> linesOf(List<Warning> warnings, Arguments arguments) {
    if (arguments.has("verbose")) {
      return warnings.stream().map(it -> "warning: " + it).toList();
    }
    List<Warning> ranked =
        warnings.stream()
            .filter(it -> it.severity() != Warning.Severity.LOW)
            .sorted(comparing(Warning::severity))
            .toList();
    List<String> lines =
        new ArrayList<>(ranked.stream().limit(MOST).map(it -> "warning: " + it.brief()).toList());
    if (ranked.size() > MOST) {
      lines.set(
          MOST - 1, lines.get(MOST - 1) + " (--verbose has " + (ranked.size() - MOST) + " more)");
    }
    return lines;
  }
}
