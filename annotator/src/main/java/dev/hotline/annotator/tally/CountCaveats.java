package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.Counted;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says what counting did to a profile, and what it left out. */
final class CountCaveats {
  private static final int NAMES_SHOWN = 5;

  private CountCaveats() {}

  static List<String> of(Counted counted) {
    List<String> warnings = new ArrayList<>();
    if (!counted.methods().isEmpty() && !counted.borrowed()) {
      warnings.add(
          "counting slows the program and changes what is inlined, so these times are not its own;"
              + " record again without --count, and view that with --counts-from this profile");
    } else if (counted.methods().isEmpty() && counted.skipped().isEmpty()) {
      for (String asked : counted.asked()) {
        warnings.add(
            asked.equals("hot")
                ? "--count hot found no method that stayed hot; run for longer, or give a pattern"
                : "--count "
                    + asked
                    + " matched no class that was loaded; give a pattern over whole class names, such as 'com.acme.*'");
      }
    }
    Map<String, List<String>> namesByReason = new TreeMap<>();
    new TreeMap<>(counted.skipped())
        .forEach(
            (name, reason) ->
                namesByReason.computeIfAbsent(reason, r -> new ArrayList<>()).add(name));
    namesByReason.forEach(
        (reason, names) -> {
          String more =
              names.size() > NAMES_SHOWN
                  ? " and " + (names.size() - NAMES_SHOWN) + " more (the JSON report has all)"
                  : "";
          warnings.add(
              String.join(", ", names.stream().limit(NAMES_SHOWN).toList()) + more + ": " + reason);
        });
    return warnings;
  }
}
