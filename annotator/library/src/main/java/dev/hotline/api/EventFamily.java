package dev.hotline.api;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The analyses of each event of one input. Most views need only the one that was opened, so the
 * others are read when the first of them is asked for, all in one pass.
 */
final class EventFamily {
  final Query query;
  final String name;
  final List<Event> events;
  final boolean isLive;
  private final Loader loader;
  private final Map<Event, Analysis> members = new EnumMap<>(Event.class);
  // By the recordings that they look for the sources of.
  private final Map<List<String>, SourceFinder> finders = new LinkedHashMap<>();

  /** Gives a corrected profile for each event. */
  @FunctionalInterface
  interface Loader {
    List<Profile> load(List<Event> events) throws IOException;
  }

  EventFamily(Query query, String name, List<Event> events, Loader loader, boolean isLive) {
    this.query = query;
    this.name = name;
    this.events = events;
    this.loader = loader;
    this.isLive = isLive;
  }

  /** The analysis that was opened, whose closing closes them all. */
  Analysis begin(Profile profile, SourceFinder sources) {
    finders.put(recordingsOf(profile), sources);
    Analysis first = new Analysis(this, profile, sources, !isLive);
    members.put(profile.event(), first);
    return first;
  }

  Analysis of(Event event) throws IOException {
    if (!members.containsKey(event)) {
      for (Profile profile :
          loader.load(events.stream().filter(it -> !members.containsKey(it)).toList())) {
        SourceFinder sources =
            finders.computeIfAbsent(recordingsOf(profile), first -> query.sourcesOf(profile));
        members.put(profile.event(), new Analysis(this, profile, sources, false));
      }
    }
    return Objects.requireNonNull(members.get(event));
  }

  /** One of them, and then the others in their order. */
  List<Analysis> from(Analysis first) throws IOException {
    List<Analysis> all = new ArrayList<>(List.of(first));
    for (Event event : events) {
      if (event != first.profile.event()) {
        all.add(of(event));
      }
    }
    return all;
  }

  private static List<String> recordingsOf(Profile profile) {
    return profile.recordings().stream()
        .map(it -> it.run().text(Fact.PID) + " " + it.run().text(Fact.START_MILLIS))
        .toList();
  }

  void close() throws IOException {
    for (SourceFinder finder : finders.values()) {
      finder.close();
    }
  }
}
