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
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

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

  private record Outline(boolean async, long start, long end, boolean hasEvent, Run jvm) {
    long middle() {
      return start + (end - start) / 2;
    }

    /** async-profiler's samples are the better ones. */
    int rank() {
      return (hasEvent ? 2 : 0) + (async ? 1 : 0);
    }
  }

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

  /** The other writer's chunk of the same time. */
  private Optional<Outline> beside(Outline chunk) {
    NavigableMap<Long, Outline> others = chunk.async() ? ofJdk : ofAsync;
    return Stream.of(others.floorEntry(chunk.middle()), others.ceilingEntry(chunk.middle()))
        .filter(Objects::nonNull)
        .map(Map.Entry::getValue)
        .filter(
            other ->
                other.start() - SLACK_NANOS <= chunk.middle()
                    && chunk.middle() <= other.end() + SLACK_NANOS)
        .filter(other -> JfrImport.agree(Fact.PID, chunk.jvm(), other.jvm()))
        .findFirst();
  }

  /** Whether the chunk at an offset gives way to the other writer's. */
  boolean isSuperseded(long offset) {
    Outline chunk = byOffset.get(offset);
    return chunk != null && beside(chunk).filter(other -> other.rank() > chunk.rank()).isPresent();
  }

  /** What the JDK says of the JVM that async-profiler's chunk at an offset is of. */
  Run factsFor(long offset) {
    return Optional.ofNullable(byOffset.get(offset))
        .filter(Outline::async)
        .flatMap(this::beside)
        .map(Outline::jvm)
        .orElseGet(Run::new);
  }
}
