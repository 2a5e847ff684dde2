package dev.hotline.annotator.read;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.JfrSamples;
import dev.hotline.jfr.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sorts out a file in which the JDK and async-profiler have both recorded one JVM, each in chunks
 * of its own, as with {@code jfrsync} and with Datadog's profiler. One of them gives the samples of
 * each stretch of time, or it would count twice. The other gives what it knows of the JVM.
 */
final class TwoWriters {
  // The two start and stop within a moment of each other.
  private static final long SLACK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Map<Long, Outline> byOffset = new HashMap<>();
  private final NavigableMap<Long, Outline> ofJdk = new TreeMap<>();
  private final NavigableMap<Long, Outline> ofAsync = new TreeMap<>();

  private record Outline(boolean async, long start, long end, boolean hasEvent, Run jvm) {}

  /** Reads the file once over, unless its headers show that there is one writer. */
  TwoWriters(Path path, Event event) throws IOException {
    try (JfrFile file = new JfrFile(path)) {
      Settings settings = null;
      for (boolean more = file.hasOverlap(); more; ) {
        try {
          long offset = file.size() - file.unread();
          JfrChunk chunk = file.next();
          more = chunk != null;
          if (chunk != null) {
            boolean async = chunk.isFromAsyncProfiler();
            settings = async ? chunk.inherit(settings) : settings;
            Outline outline =
                new Outline(
                    async,
                    chunk.startNanos(),
                    chunk.endNanos(),
                    JfrSamples.occur(event, chunk),
                    chunk.jvmFacts(true));
            byOffset.put(offset, outline);
            (async ? ofAsync : ofJdk).put(outline.start(), outline);
          }
        } catch (FormatException e) {
          // The reading of its samples finds the same damage, and reports it.
        }
      }
    }
  }

  /** The other writer's chunks of the same JVM and about the same time. */
  private List<Outline> beside(@Nullable Outline chunk) {
    if (chunk == null) {
      return List.of();
    }
    NavigableMap<Long, Outline> others = chunk.async() ? ofJdk : ofAsync;
    long first = Objects.requireNonNullElse(others.floorKey(chunk.start()), chunk.start());
    return others.tailMap(first, true).values().stream()
        .takeWhile(other -> other.start() <= chunk.end() + SLACK_NANOS)
        .filter(
            other ->
                other.end() + SLACK_NANOS >= chunk.start()
                    && JfrImport.agree(Fact.PID, chunk.jvm(), other.jvm()))
        .toList();
  }

  /**
   * The times, from start to end, in which the samples of the chunk at an offset give way to
   * async-profiler's, which are better.
   */
  NavigableMap<Long, Long> taken(long offset) {
    NavigableMap<Long, Long> times = new TreeMap<>();
    beside(byOffset.get(offset)).stream()
        .filter(other -> other.async() && other.hasEvent())
        .forEach(other -> times.put(other.start(), other.end()));
    return times;
  }

  /** Whether the chunk at an offset adds nothing to the other writer's. */
  boolean isSuperseded(long offset) {
    Outline chunk = byOffset.get(offset);
    if (chunk == null) {
      return false;
    } else if (!chunk.hasEvent()) {
      return beside(chunk).stream()
              .anyMatch(
                  other ->
                      overlap(chunk, other.start(), other.end())
                              >= lengthOf(chunk) / 2 - SLACK_NANOS
                          && (other.hasEvent() || other.async()))
          || (!chunk.async() && !taken(offset).isEmpty());
    }
    long taken =
        taken(offset).entrySet().stream()
            .mapToLong(it -> overlap(chunk, it.getKey(), it.getValue()))
            .sum();
    return taken > 0 && taken >= lengthOf(chunk) - Math.min(SLACK_NANOS, lengthOf(chunk) / 2);
  }

  private static long lengthOf(Outline chunk) {
    return chunk.end() - chunk.start();
  }

  private static long overlap(Outline chunk, long start, long end) {
    return Math.max(0, Math.min(chunk.end(), end) - Math.max(chunk.start(), start));
  }

  /** What the JDK says of the JVM that async-profiler's chunk at an offset is of. */
  Run factsFor(long offset) {
    return beside(byOffset.get(offset)).stream()
        .filter(other -> !other.async())
        .map(Outline::jvm)
        .reduce(new Run(), Run::with);
  }
}
