package dev.hotline.api;

import static java.util.Objects.requireNonNull;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.read.RecentSamples;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileTail;
import dev.hotline.jfr.Unpacker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the profile of one JVM while it is being recorded, and keeps its last few seconds. */
public final class LiveProfile implements Closeable {
  private final ProfileTail tail;
  private final Query query;
  private final RecentSamples recent;
  private final Unpacker unpacker;
  // Kept, since looking for the sources may take longer than a redraw.
  private @Nullable SourceFinder sources;

  /** The channel stays the caller's to close. The query's threads and times are not used. */
  public LiveProfile(SeekableByteChannel profile, Query query, Duration span) {
    this.tail = new ProfileTail(profile);
    this.query = query;
    this.recent = new RecentSamples(span.toNanos());
    this.unpacker = new Unpacker(recent);
  }

  /** Reads what has been added since the last call. */
  public void catchUp() throws IOException {
    tail.readInto(unpacker);
  }

  /** How long the recording has run, as far as it has been read. */
  public Duration elapsed() {
    return Duration.ofNanos(recent.elapsedNanos());
  }

  /** The last span that was read. It is valid until this is closed, and needs no closing itself. */
  public Analysis latest() {
    List<Event> events = recent.events().isEmpty() ? List.of(Event.CPU) : recent.events();
    // All are summed now, since the span moves on.
    Map<Event, Profile> raw = new EnumMap<>(Event.class);
    events.forEach(event -> raw.put(event, recent.profile(event)));
    Event first = query.event.filter(events::contains).orElse(events.get(0));
    EventFamily.Loader corrected =
        wanted ->
            wanted.stream()
                .map(it -> ProfileLoader.attribute(requireNonNull(raw.get(it)), query))
                .toList();
    Profile profile = ProfileLoader.attribute(requireNonNull(raw.get(first)), query);
    if (sources == null) {
      sources = query.sourcesOf(profile);
    }
    return new EventFamily(query, "the recording", events, corrected, true).begin(profile, sources);
  }

  @Override
  public void close() throws IOException {
    if (sources != null) {
      sources.close();
    }
  }
}
