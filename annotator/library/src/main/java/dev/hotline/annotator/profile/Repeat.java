package dev.hotline.annotator.profile;

import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * One run of a command, with all the JVMs that it started. A recording that names no run, as that
 * of an attach or a JFR file, is a run by itself.
 *
 * @param number counted from 1, in the order of the profile
 * @param recordings indexes into the profile's recordings
 * @param elapsedNanos from the start of its first recording to the end of its last
 * @param cutShort how it ended if it failed or was interrupted, or else an empty string
 * @param operations the work that its selected samples did, where that is known; it may be 0
 */
public record Repeat(
    int number,
    List<Integer> recordings,
    long startMillis,
    long elapsedNanos,
    String cutShort,
    OptionalLong operations) {
  private static final long NANOS_PER_MILLI = 1_000_000;

  public static List<Repeat> in(List<Recording> all) {
    Map<String, List<Integer>> runs = new LinkedHashMap<>();
    for (int index = 0; index < all.size(); index++) {
      Run run = all.get(index).run();
      String key =
          run.has(Fact.REPEAT) ? run.text(Fact.SERIES) + ":" + run.text(Fact.REPEAT) : "" + index;
      runs.computeIfAbsent(key, k -> new ArrayList<>()).add(index);
    }
    List<Repeat> repeats = new ArrayList<>();
    for (List<Integer> indexes : runs.values()) {
      repeats.add(of(repeats.size() + 1, indexes, indexes.stream().map(all::get).toList()));
    }
    return List.copyOf(repeats);
  }

  private static Repeat of(int number, List<Integer> indexes, List<Recording> jvms) {
    long start = jvms.stream().mapToLong(Repeat::startOf).min().orElse(0);
    long elapsed =
        jvms.stream()
            .mapToLong(r -> (startOf(r) - start) * NANOS_PER_MILLI + r.status().elapsedNanos())
            .max()
            .orElse(0);
    // A build may halt one of its JVMs in every run, so only a run with no whole one was killed.
    String killed = jvms.stream().anyMatch(r -> r.status().ended()) ? "" : "has no end";
    String cutShort =
        jvms.stream()
            .map(jvm -> jvm.run().text(Fact.CUT_SHORT))
            .filter(how -> !how.isEmpty())
            .findFirst()
            .orElse(killed);
    return new Repeat(number, List.copyOf(indexes), start, elapsed, cutShort, operationsOf(jvms));
  }

  private static OptionalLong operationsOf(List<Recording> jvms) {
    if (jvms.stream().anyMatch(jvm -> jvm.operations().isEmpty())) {
      return OptionalLong.empty();
    }
    return jvms.get(0).statesOperations()
        ? jvms.get(0).operations()
        : OptionalLong.of(
            jvms.stream().mapToLong(jvm -> jvm.operations().getAsLong()).reduce(0, Math::addExact));
  }

  private static long startOf(Recording recording) {
    return recording.run().number(Fact.START_MILLIS);
  }

  /** The runs that went to their end, or all of them if none did. */
  public static List<Repeat> comparable(List<Repeat> repeats) {
    List<Repeat> whole = repeats.stream().filter(run -> run.cutShort().isEmpty()).toList();
    return whole.isEmpty() ? repeats : whole;
  }
}
