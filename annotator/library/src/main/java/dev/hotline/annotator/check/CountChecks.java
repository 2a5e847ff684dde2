package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Counted;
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

  static List<Diagnostic> of(Counted counted) {
    List<Diagnostic> found = new ArrayList<>();
    if (!counted.methods().isEmpty() && !counted.borrowed()) {
      found.add(Diagnostic.of(DiagnosticKind.COUNTING_SLOWS));
    }
    counted.asked().stream()
        .flatMap(asked -> Stream.of(asked.split(",")))
        .distinct()
        .filter(pattern -> !hasMatched(pattern, counted))
        .map(
            pattern ->
                pattern.equals("hot")
                    ? Diagnostic.of(DiagnosticKind.NOTHING_HOT)
                    : Diagnostic.of(DiagnosticKind.NOTHING_COUNTED).with("pattern", pattern))
        .forEach(found::add);
    Map<String, List<String>> namesByReason = new TreeMap<>();
    new TreeMap<>(counted.skipped())
        .forEach(
            (name, reason) ->
                namesByReason.computeIfAbsent(reason, r -> new ArrayList<>()).add(name));
    namesByReason.forEach(
        (reason, names) ->
            found.add(
                Diagnostic.of(DiagnosticKind.UNCOUNTED)
                    .with("names", names)
                    .with("many", names.size() > NAMES_SHOWN)
                    .with("reason", reason)));
    return found;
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
