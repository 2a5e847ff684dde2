package dev.hotline.netbeans.view;

import static java.util.stream.Collectors.joining;

import dev.hotline.api.LineDetail;
import dev.hotline.api.LineFigure;
import dev.hotline.api.Spot;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The words for a line's figures. */
final class FigureText {
  private static final int LONGEST_NAME = 24;
  private static final int WRAPPED_BEYOND = 70;

  private FigureText() {}

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", share);
  }

  static String error(LineFigure line) {
    return String.format(Locale.ROOT, "±%.1f", line.errorPoints());
  }

  /** A long name is cut, so that its line's number stays in sight. */
  static String place(Spot spot) {
    String name = spot.name();
    return (name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME - 1) + "…" : name)
        + (spot.line() > 0 ? ":" + spot.line() : "")
        + (spot.version().isEmpty() ? "" : " [" + spot.version() + "]");
  }

  /** Without its package. */
  static String method(LineFigure line) {
    String name = line.method();
    return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
  }

  static String call(LineDetail.Link link) {
    return link.name()
        + link.spot().filter(it -> it.line() > 0).map(it -> ":" + it.line()).orElse("");
  }

  static String cause(LineFigure line) {
    return line.outdated() ? "outdated: edited since it was profiled" : line.cause();
  }

  /** In HTML. Takes what the percentages are of. */
  static String tooltip(LineFigure line, LineDetail detail, String measure) {
    String head =
        "<b>%s</b> %s of %s (%s)"
            .formatted(
                percent(line.percent()), error(line), escaped(measure), escaped(line.amount()));
    String total = percent(line.totalPercent());
    List<String> more =
        Stream.of(
                cause(line),
                total.equals(percent(line.percent())) ? "" : total + " with all that it calls",
                links("Called from ", detail.callers()),
                links("Calls ", detail.callees()),
                String.join("; ", detail.inlining()),
                line.outdated() ? "" : detail.advice().orElse(""))
            .filter(text -> !text.isEmpty())
            .toList();
    boolean wide = more.stream().anyMatch(text -> text.length() > WRAPPED_BEYOND);
    return (wide ? "<html><body style='width: 380px'>" : "<html><body>")
        + head
        + more.stream().map(text -> "<br>" + escaped(text)).collect(joining());
  }

  private static String links(String opening, List<LineDetail.Link> links) {
    return links.isEmpty()
        ? ""
        : links.stream()
            .map(it -> it.name() + " (" + percent(it.percent()) + ")")
            .collect(joining(", ", opening, ""));
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
