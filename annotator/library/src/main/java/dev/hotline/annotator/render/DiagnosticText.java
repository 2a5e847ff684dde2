package dev.hotline.annotator.render;

import com.samskivert.mustache.Mustache;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.profile.Resources;
import dev.hotline.util.Durations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/**
 * A diagnostic in words, which are in {@code diagnostics.properties}.
 *
 * @param remedy empty where the agent has recorded the cause and the remedy as one text
 */
public record DiagnosticText(String cause, String remedy) {
  private static final String SIDE = "{{#side}}{{side}}: {{/side}}";
  private static final Properties TEMPLATES =
      Resources.properties(DiagnosticText.class, "diagnostics.properties");

  public static DiagnosticText of(Diagnostic diagnostic) {
    String key = diagnostic.kind().key();
    String cause = SIDE + Objects.requireNonNull(TEMPLATES.getProperty(key), key);
    return new DiagnosticText(
        fill(cause, diagnostic), fill(TEMPLATES.getProperty(key + ".remedy", ""), diagnostic));
  }

  /** In a line that a terminal seldom has to wrap. */
  public static String brief(Diagnostic diagnostic) {
    String template = TEMPLATES.getProperty(diagnostic.kind().key() + ".brief");
    return template == null ? of(diagnostic).toString() : fill(SIDE + template, diagnostic);
  }

  /** A line for each. */
  public static List<String> lines(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(it -> of(it).toString()).toList();
  }

  private static String fill(String template, Diagnostic diagnostic) {
    Mustache.CustomContext figures =
        tag -> {
          String[] parts = tag.split(":", 2);
          Object figure = diagnostic.figures().get(parts[0]);
          return figure == null ? null : format(figure, parts.length > 1 ? parts[1] : "");
        };
    return Mustache.compiler().escapeHTML(false).compile(template).execute(figures);
  }

  private static Object format(Object figure, String how) {
    if (figure instanceof Map<?, ?> shares) {
      return format(
          shares.entrySet().stream()
              .map(it -> it.getKey() + " (" + format(it.getValue(), "%") + ")")
              .toList(),
          how);
    } else if (figure instanceof List<?> things) {
      return switch (how) {
        case "" -> Words.firstOf(things, things.size());
        case "any" -> !things.isEmpty();
        case "one" -> things.size() == 1;
        case "and", "or" -> Words.listed(things, how);
        default -> Words.firstOf(things, Integer.parseInt(how));
      };
    }
    return switch (how) {
      case "%" -> Words.percent(100 * ((Number) figure).doubleValue());
      case "time" -> Durations.format(((Number) figure).longValue());
      case "one" -> ((Number) figure).longValue() == 1;
      case "none" -> ((Number) figure).longValue() == 0;
      default -> figure;
    };
  }

  @Override
  public String toString() {
    return remedy.isEmpty() ? cause : cause + "; " + remedy;
  }
}
