package dev.hotline.lsp;

import dev.hotline.api.FileFigures;
import dev.hotline.api.LineDetail;
import dev.hotline.api.LineFigure;
import dev.hotline.api.Spot;
import dev.hotline.api.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** All about one line, in Markdown. */
record HoverText(FileFigures figures, Shelf shelf) {
  private static final int ROWS = 4;
  private static final int WARNINGS = 2;
  // A colon and an at sign only where they would make a link.
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]<>&~|$#!@]|:(?=//)|(?<=www)\\.");

  static String percent(double percent) {
    return String.format(Locale.ROOT, "%.1f%%", percent);
  }

  MarkupContent of(LineFigure line) {
    LineDetail detail = figures.detailOf(line, ROWS);
    List<String> parts = new ArrayList<>();
    parts.add(
        String.format(
            Locale.ROOT,
            "**%s ±%.1f** of the %s (%s), and %s with all that it calls",
            percent(line.percent()),
            line.errorPoints(),
            figures.measure(),
            line.amount(),
            percent(line.totalPercent())));
    if (line.outdated()) {
      parts.add("**Outdated:** this line has changed since it was profiled. Record again.");
    }
    if (!line.cause().isEmpty()) {
      parts.add(
          "**Why:** "
              + text(line.cause())
              + "."
              + detail.advice().map(it -> " " + text(it)).orElse(""));
    }
    line.change().ifPresent(it -> parts.add("**Change:** " + text(it.words())));
    addList("Called from", detail.callers().stream().map(this::rowOf).toList(), parts);
    addList("Calls", detail.callees().stream().map(this::rowOf).toList(), parts);
    addList("Inlining", detail.inlining().stream().map(HoverText::text).toList(), parts);
    addList(
        "Warnings",
        figures.warnings().stream()
            .filter(it -> it.severity() == Warning.Severity.HIGH)
            .limit(WARNINGS)
            .map(it -> text(it.brief()))
            .toList(),
        parts);
    return new MarkupContent(MarkupKind.MARKDOWN, String.join("\n\n", parts));
  }

  private static void addList(String title, List<String> rows, List<String> parts) {
    if (!rows.isEmpty()) {
      parts.add("**" + title + "**\n- " + String.join("\n- ", rows));
    }
  }

  private String rowOf(LineDetail.Link call) {
    return percent(call.percent())
        + " "
        + text(call.name())
        + call.spot().map(it -> ", " + linkTo(it)).orElse("");
  }

  private String linkTo(Spot spot) {
    String name = text(spot.name()) + (spot.line() == 0 ? "" : ":" + spot.line());
    return shelf
        .locate(spot)
        .map(it -> "[" + name + "](" + target(it.getUri()) + "#L" + spot.line() + ")")
        .orElse(name);
  }

  private static String target(String uri) {
    return Pattern.compile("[\\s()<>&\\\\]")
        .matcher(uri)
        .replaceAll(it -> String.format("%%%02X", (int) it.group().charAt(0)));
  }

  private static String text(String words) {
    return MARKUP.matcher(words.replaceAll("\\p{Cc}", "?")).replaceAll("\\\\$0");
  }
}
