package dev.hotline.annotator.jit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.hotline.format.JitLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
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

  private final Map<String, Double> limits = new HashMap<>();

  /** Of the flags, the first that the JVM has is the one that applies. */
  private record Entry(List<String> flags, String meaning) {}

  Reasons(List<JitLog> logs) {
    logs.forEach(log -> limits.putAll(log.limits()));
    limits.values().removeIf(value -> !Double.isFinite(value));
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
    // C2 says that a call was hot only where that gave it the higher limit.
    boolean inverted =
        limits.getOrDefault("FreqInlineSize", 1.0) <= limits.getOrDefault("MaxInlineSize", 0.0);
    String key = inverted && text.equals("too big") ? "hot method too big" : text;
    Entry entry = INLINING.getOrDefault(tier + " " + key, INLINING.get(key));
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
                        plain(limits.getOrDefault(flag, 0.0)),
                        flag.endsWith("Size") ? calleeBytes : OptionalInt.empty()));
    return new Reason(text, entry.meaning(), limit);
  }

  /** With no fraction if it is whole, and never with an exponent. */
  private static BigDecimal plain(double value) {
    return new BigDecimal(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
  }

  /** Why compiled code went back to the interpreter. */
  public static Reason ofDeoptimization(String text) {
    // A JVM with JVMCI has a second meaning for some reasons, which it adds to their names.
    Entry entry = DEOPTIMIZATION.get(text.replaceFirst("_or_.*", ""));
    return new Reason(text, entry == null ? "" : entry.meaning(), Optional.empty());
  }
}
