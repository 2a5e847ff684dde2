package dev.hotline.jfr;

import dev.hotline.util.OwnMap;
import java.util.Map;

/** How a recording's events were set up. It holds nothing else of its chunk. */
public final class Settings {
  static final String EVENT = "jdk.ActiveSetting";
  static final String RECORDING = "jdk.ActiveRecording";

  private final Map<String, Map<String, String>> byType = new OwnMap<>();

  Settings(Events events, Metadata metadata) {
    for (Events.Walk setting = events.bodiesOf(EVENT); setting.next(); ) {
      JfrType type = metadata.withId(setting.number());
      if (type != null) {
        byType
            .computeIfAbsent(type.name(), name -> new OwnMap<>())
            .put(setting.string(), setting.string());
      }
    }
  }

  /** Those of one type of event, by name. */
  Map<String, String> of(String typeName) {
    return byType.getOrDefault(typeName, Map.of());
  }
}
