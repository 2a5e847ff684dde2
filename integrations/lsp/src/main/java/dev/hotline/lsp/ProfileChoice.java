package dev.hotline.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which profiles to show. A relative path begins at the workspace.
 *
 * @param profiles none for the newest {@code profile.hotline}
 * @param before those to show the change against, if any
 */
public record ProfileChoice(List<String> profiles, List<String> before, Optional<String> event) {
  /** This one, except where an editor's settings have a value, under {@code hotline} or not. */
  ProfileChoice under(@Nullable Object settings) {
    JsonObject values = sectionOf(settings);
    return new ProfileChoice(
        textOf(values, "profile").map(List::of).orElse(profiles),
        textOf(values, "before").map(List::of).orElse(before),
        textOf(values, "event").or(() -> event));
  }

  /** An editor may send every server all its settings, or those of another. */
  static boolean isIn(@Nullable Object settings) {
    return settings instanceof JsonObject all
        && List.of("hotline", "profile", "before", "event").stream().anyMatch(all::has);
  }

  private static JsonObject sectionOf(@Nullable Object settings) {
    JsonObject all = settings instanceof JsonObject given ? given : new JsonObject();
    return all.get("hotline") instanceof JsonObject own ? own : all;
  }

  private static Optional<String> textOf(JsonObject values, String key) {
    return Optional.ofNullable(values.get(key))
        .filter(JsonElement::isJsonPrimitive)
        .map(JsonElement::getAsString)
        .filter(text -> !text.isEmpty());
  }
}
