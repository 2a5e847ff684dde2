package dev.hotline.annotator.jit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.hotline.format.JitLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** Puts HotSpot's reasons into plain words, with the limits that one JVM had. */
public final class Reasons {
  private static final Map<String, Entry> INLINING = read("inlining.txt");
  private static final Map<String, Entry> DEOPTIMIZATION = read("deoptimization.txt");

  private final Map<String, Long> limits = new HashMap<>();

  /** Of the flags, the first that the JVM has is the one that applies. */
  private record Entry(List<String> flags, String meaning) {}

  Reasons(List<JitLog> logs) {
    logs.forEach(log -> limits.putAll(log.limits()));
  }

  private static Map<String, Entry> read(String name) {
    try (InputStream in = Objects.requireNonNull(Reasons.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" *\\| *", 3))
          .collect(
              toUnmodifiableMap(
                  row -> row[0], row -> new Entry(List.of(row[1].split(" ")), row[2])));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Reason of(String text, Tier tier, OptionalInt calleeBytes) {
    Entry entry = INLINING.getOrDefault(tier + " " + text, INLINING.get(text));
    if (entry == null) {
      return new Reason(text, "", Optional.empty());
    }
    Optional<Reason.Limit> limit =
        entry.flags().stream()
            .filter(limits::containsKey)
            .findFirst()
            .map(
                flag ->
                    new Reason.Limit(
                        flag,
                        limits.getOrDefault(flag, 0L),
                        flag.endsWith("Size") ? calleeBytes : OptionalInt.empty()));
    return new Reason(text, entry.meaning(), limit);
  }

  /** Why compiled code went back to the interpreter. */
  public static Reason ofDeoptimization(String text) {
    // A JVM with JVMCI has a second meaning for some reasons, which it adds to their names.
    Entry entry = DEOPTIMIZATION.get(text.replaceFirst("_or_.*", ""));
    return new Reason(text, entry == null ? "" : entry.meaning(), Optional.empty());
  }
}
