package dev.hotline.api;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.render.DiagnosticText;
import java.util.List;
import java.util.Map;

/**
 * One reason to doubt a figure or a listing.
 *
 * @param kind a key that stays the same from release to release, such as {@code few-samples}
 * @param figures what the message is made of: numbers, flags, texts, lists of texts, and shares by
 *     name
 * @param remedy empty where there is none, or the agent recorded it as part of the message
 * @param brief both in one short line
 */
public record Warning(
    String kind,
    Severity severity,
    Map<String, Object> figures,
    String message,
    String remedy,
    String brief) {
  /** How much a warning bears on what the user reads. */
  public enum Severity {
    /** Figures are wrong or missing, or the view is not the one that was asked for. */
    HIGH,
    /** Some figures are less sure than they look. */
    MEDIUM,
    /** No figure is affected. */
    LOW
  }

  static List<Warning> of(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .distinct()
        .map(
            it -> {
              DiagnosticText text = DiagnosticText.of(it);
              return new Warning(
                  it.kind().key(),
                  Severity.valueOf(it.severity().name()),
                  it.figures(),
                  text.cause(),
                  text.remedy(),
                  DiagnosticText.brief(it));
            })
        .toList();
  }

  /** This warning, said of one of several events. */
  Warning about(String event) {
    return new Warning(
        kind, severity, figures, event + ": " + message, remedy, event + ": " + brief);
  }

  /** The message and the remedy. Users' text in them is as it was, control characters and all. */
  @Override
  public String toString() {
    return new DiagnosticText(message, remedy).toString();
  }
}
