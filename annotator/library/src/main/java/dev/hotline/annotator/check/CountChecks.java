package dev.hotline.annotator.check;

import dev.hotline.annotator.profile.Counted;
import dev.hotline.annotator.profile.Several;
import dev.hotline.util.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Says what counting did to a profile, and what it left out. */
final class CountChecks {
  private static final int NAMES_SHOWN = 5;

  private CountChecks() {}

  static List<String> of(Counted counted) {
    List<String> warnings = new ArrayList<>();
    if (!counted.methods().isEmpty() && !counted.borrowed()) {
      warnings.add(
          "counting slows the program and changes what is inlined, so these times are not its own;"
              + " record again without --count, and view that with --counts-from this profile");
    }
    counted.asked().stream()
        .flatMap(asked -> Stream.of(asked.split(",")))
        .distinct()
        .filter(pattern -> !hasMatched(pattern, counted))
        .map(
            pattern ->
                pattern.equals("hot")
                    ? "--count hot found no method that stayed hot; run for longer, or give a pattern"
                    : "--count "
                        + pattern
                        + " matched no class that was loaded; give a pattern over whole class names, such as 'com.acme.*'")
        .forEach(warnings::add);
    Map<String, List<String>> namesByReason = new TreeMap<>();
    new TreeMap<>(counted.skipped())
        .forEach(
            (name, reason) ->
                namesByReason.computeIfAbsent(reason, r -> new ArrayList<>()).add(name));
    namesByReason.forEach(
        (reason, names) -> {
          String rest = names.size() > NAMES_SHOWN ? " (the JSON report has all)" : "";
          warnings.add(Several.of(names, NAMES_SHOWN) + rest + ": " + reason);
        });
    return warnings;
  }

  private static boolean hasMatched(String pattern, Counted counted) {
    Stream<String> classes =
        Stream.concat(
            counted.methods().stream().map(method -> method.method().className()),
            // What is skipped is a class or a method.
            counted.skipped().keySet().stream()
                .flatMap(name -> Stream.of(name, name.replaceFirst("\\.[^.]*$", ""))));
    try {
      return classes.anyMatch(new Glob(pattern.equals("hot") ? "*" : pattern)::matches);
    } catch (IllegalArgumentException e) {
      return false; // The agent would have refused it, so the profile is damaged.
    }
  }
}
