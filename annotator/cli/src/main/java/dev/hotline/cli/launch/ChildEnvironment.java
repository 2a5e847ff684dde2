package dev.hotline.cli.launch;

import java.util.ArrayList;
import java.util.List;

/**
 * The environment of the user's command. The launcher keeps some variables from Hotline's own JVM,
 * or changes them for it, and passes what they were under other names.
 */
final class ChildEnvironment {
  // Its value is NAME's value after an equals sign, or empty if NAME was not set.
  private static final String ORIGINAL = "HOTLINE_ORIGINAL_";

  private final List<String> entries = new ArrayList<>();

  /** Takes this process's own, each as NAME=VALUE. */
  ChildEnvironment(List<String> own) {
    entries.addAll(own);
    for (String entry : own) {
      if (entry.startsWith(ORIGINAL) && entry.contains("=")) {
        String name = entry.substring(ORIGINAL.length(), entry.indexOf('='));
        String value = entry.substring(entry.indexOf('=') + 1);
        entries.removeIf(other -> other.equals(entry) || other.startsWith(name + "="));
        if (!value.isEmpty()) {
          entries.add(name + value);
        }
      }
    }
  }

  /** Puts words, if there are any, before those that a variable has. */
  void prepend(String name, String words) {
    if (words.isEmpty()) {
      return;
    }
    String start = name + "=";
    String theirs =
        entries.stream()
            .filter(entry -> entry.startsWith(start))
            .map(entry -> " " + entry.substring(start.length()))
            .findFirst()
            .orElse("");
    entries.removeIf(entry -> entry.startsWith(start));
    entries.add(start + words + theirs);
  }

  List<String> entries() {
    return entries;
  }
}
