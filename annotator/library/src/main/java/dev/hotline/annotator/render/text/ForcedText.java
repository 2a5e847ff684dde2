package dev.hotline.annotator.render.text;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.pin.Forced;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.pin.MethodPattern;
import dev.hotline.annotator.pin.Rule;
import dev.hotline.annotator.render.Words;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Says whether each forced decision held, and why not. It says nothing if none was forced. */
public final class ForcedText {
  private static final int MISSES_SHOWN = 5;

  private final List<Forced> decisions;

  public ForcedText(Forcing forcing) {
    this.decisions = forcing.decisions();
  }

  /** As a section of a report. */
  public void write(Appendable out) throws IOException {
    if (!decisions.isEmpty()) {
      out.append("\nForced decisions\n");
    }
    for (Forced forced : decisions) {
      write("  ", forced, out);
    }
  }

  /** For the end of a run, where the pins that held are only counted. */
  public void writeSummary(Appendable out) throws IOException {
    List<Forced> pins = decisions.stream().filter(it -> it.rule().isPin()).toList();
    if (!pins.isEmpty()) {
      long unreached = pins.stream().filter(it -> it.sites() == 0).count();
      out.append(
          Words.format(
              "hotline: %d of %d pins held%s\n",
              pins.stream().filter(Forced::held).count(),
              pins.size() - unreached,
              unreached == 0 ? "" : ", and " + unreached + " more had no call in sampled code"));
    }
    for (Forced forced : decisions) {
      if (forced.rule().isPin() ? !forced.misses().isEmpty() : forced.known()) {
        write("hotline: ", forced, out);
      }
    }
  }

  private static void write(String prefix, Forced forced, Appendable out) throws IOException {
    List<String> lines = new ArrayList<>(List.of(nameOf(forced.rule()) + ": " + resultOf(forced)));
    for (Forced.Miss miss : forced.misses().stream().limit(MISSES_SHOWN).toList()) {
      lines.add(
          Words.format(
              "  %s, by %s: %s%s",
              Words.line(miss.site()),
              miss.tier(),
              miss.call().outcome(),
              miss.call().reason().text().isEmpty() ? "" : ", " + miss.call().reason()));
    }
    if (forced.misses().size() > MISSES_SHOWN) {
      lines.add("  and " + (forced.misses().size() - MISSES_SHOWN) + " more");
    }
    for (String line : lines) {
      out.append(prefix).append(Printable.of(line)).append('\n');
    }
  }

  private static String nameOf(Rule rule) {
    MethodPattern callee = rule.order().callee();
    if (!rule.isPin()) {
      return (rule.order().inline() ? "--inline " : "--dont-inline ") + callee;
    }
    return (rule.order().inline() ? "pinned to inline " : "pinned to call ")
        + briefly(callee)
        + rule.roots().stream().map(ForcedText::briefly).collect(joining(", ", " in ", ""));
  }

  private static String briefly(MethodPattern pattern) {
    return pattern.className() + "::" + pattern.name();
  }

  private static String resultOf(Forced forced) {
    if (forced.sites() == 0) {
      return forced.known() ? "no sampled compiled code calls it" : "matched nothing";
    }
    String sites = Words.counted(forced.sites(), "call site");
    return forced.held()
        ? "held at " + sites
        : "did not hold at " + forced.misses().size() + " of " + sites;
  }
}
