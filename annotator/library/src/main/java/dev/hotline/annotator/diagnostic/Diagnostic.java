package dev.hotline.annotator.diagnostic;

import dev.hotline.annotator.diagnostic.DiagnosticKind.Severity;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One reason to doubt a figure or a listing. Its remedy follows from its kind and its figures.
 *
 * @param figures numbers, texts, lists of texts, and shares by name
 */
public record Diagnostic(DiagnosticKind kind, Severity severity, Map<String, Object> figures) {
  /** Names the profile of a comparison that it is about. */
  public static final String SIDE = "side";

  public Diagnostic {
    figures = Collections.unmodifiableMap(new LinkedHashMap<>(figures));
  }

  public static Diagnostic of(DiagnosticKind kind) {
    return new Diagnostic(kind, kind.severity(), Map.of());
  }

  /** For a view on which it bears more, or less, than its kind mostly does. */
  public Diagnostic at(Severity other) {
    return new Diagnostic(kind, other, figures);
  }

  public Diagnostic with(String name, Number value) {
    return plus(name, value);
  }

  public Diagnostic with(String name, boolean value) {
    return plus(name, value);
  }

  public Diagnostic with(String name, String value) {
    return plus(name, value);
  }

  public Diagnostic with(String name, Collection<?> things) {
    return plus(name, things.stream().map(Object::toString).toList());
  }

  /** The shares keep their order. */
  public Diagnostic with(String name, Map<String, Double> shares) {
    return plus(name, Collections.unmodifiableMap(new LinkedHashMap<>(shares)));
  }

  public Diagnostic without(String... names) {
    Map<String, Object> fewer = new LinkedHashMap<>(figures);
    List.of(names).forEach(fewer::remove);
    return new Diagnostic(kind, severity, fewer);
  }

  private Diagnostic plus(String name, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(figures);
    more.put(name, value);
    return new Diagnostic(kind, severity, more);
  }
}
