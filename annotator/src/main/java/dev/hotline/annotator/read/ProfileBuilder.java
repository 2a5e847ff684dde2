package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import dev.hotline.format.ThreadRole;
import dev.hotline.format.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Merges the windows of any number of recordings into one profile. */
final class ProfileBuilder {
  private static final int UNSEEN = -1;

  private final Selection selection;
  private final Event event;
  private final Set<Event> offered = EnumSet.noneOf(Event.class);
  private final Set<Event> leftOut = EnumSet.noneOf(Event.class);
  private final List<RecordingBuilder> recordings = new ArrayList<>();
  private final List<Timeline.Builder> timelines = new ArrayList<>();
  private final StackTree.Builder stacks = new StackTree.Builder();
  private final Map<Place, long[]> sums = new LinkedHashMap<>();
  private final Map<String, ClassInfo> classes = new HashMap<>();
  private final Map<String, List<ClassInfo>> versions = new HashMap<>();
  private final Map<Long, ClassBytes> classFiles = new HashMap<>();
  private final CountsBuilder counts = new CountsBuilder();
  private final List<String> warnings = new ArrayList<>();

  private record Place(int recording, ThreadRole role, int stack, long code, long address) {}

  ProfileBuilder(Selection selection, Event event) {
    this.selection = selection;
    this.event = event;
  }

  Event event() {
    return event;
  }

  /** Notes the events that a recording has, and says whether it belongs in this profile. */
  boolean admits(Set<Event> events) {
    offered.addAll(events);
    if (!events.contains(event)) {
      leftOut.addAll(events);
    }
    return events.contains(event);
  }

  /** The events of all recordings, in their order. */
  Set<Event> offered() {
    return offered;
  }

  /** The events of the recordings that were not admitted. */
  Set<Event> leftOut() {
    return leftOut;
  }

  RecordingBuilder newRecording() {
    RecordingBuilder recording = new RecordingBuilder(this, recordings.size());
    recordings.add(recording);
    timelines.add(new Timeline.Builder());
    return recording;
  }

  CountsBuilder counts() {
    return counts;
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  void add(int recording, Window window) {
    StackTree local = window.stacks();
    Map<String, Optional<ThreadRole>> roles = new HashMap<>();
    List<Sum> kept = new ArrayList<>();
    int[] stackIds = new int[local.size()];
    for (Sum sum : window.sums()) {
      if (sum.event() == event
          && selection.keepsSlice(sum.slice())
          && roles.computeIfAbsent(sum.thread(), this::roleIfKept).isPresent()) {
        kept.add(sum);
        for (int s = sum.stack(); s != StackTree.EMPTY && stackIds[s] == 0; s = local.caller(s)) {
          stackIds[s] = UNSEEN;
        }
      }
    }
    int[] frameIds = new int[local.frames().size()];
    Arrays.fill(frameIds, UNSEEN);
    for (int s = 1; s < stackIds.length; s++) {
      if (stackIds[s] == UNSEEN) {
        int frame = local.frameId(s);
        if (frameIds[frame] == UNSEEN) {
          frameIds[frame] = stacks.frameId(local.frame(s));
        }
        stackIds[s] = stacks.push(stackIds[local.caller(s)], frameIds[frame]);
      }
    }
    for (Sum sum : kept) {
      ThreadRole role = roles.computeIfAbsent(sum.thread(), this::roleIfKept).orElseThrow();
      // An address means nothing without its code, and would only keep equal samples apart.
      long address = sum.code() == Sum.NONE ? Sum.NONE : sum.address();
      Place place = new Place(recording, role, stackIds[sum.stack()], sum.code(), address);
      long[] countAndWeight = sums.computeIfAbsent(place, p -> new long[2]);
      countAndWeight[0] += sum.count();
      countAndWeight[1] += sum.weight();
      timelines
          .get(recording)
          .add(sum.slice(), Activity.of(role, local, sum.stack()), sum.weight());
    }
  }

  private Optional<ThreadRole> roleIfKept(String thread) {
    return selection.keepsThread(thread) ? Optional.of(ThreadRole.of(thread)) : Optional.empty();
  }

  void add(ClassInfo info) {
    ClassInfo known = classes.get(info.name());
    if (known == null || known.hash() == 0) {
      classes.put(info.name(), info);
    } else if (info.hash() != 0 && info.hash() != known.hash()) {
      List<ClassInfo> all =
          versions.computeIfAbsent(info.name(), name -> new ArrayList<>(List.of(known)));
      if (all.stream().noneMatch(version -> version.hash() == info.hash())) {
        all.add(info);
      }
    }
  }

  /** The one copy of a class file, however many recordings hold it. */
  ClassBytes share(ClassBytes file) {
    return classFiles.computeIfAbsent(file.hash(), hash -> file);
  }

  Profile build() throws FormatException {
    List<Recording> built = recordings.stream().map(RecordingBuilder::build).toList();
    Unit unit =
        switch (event) {
          case CPU, WALL -> unitOf(built);
          case ALLOC -> Unit.BYTES;
          case LOCK -> Unit.NANOSECONDS;
        };
    List<Sample> samples = new ArrayList<>(sums.size());
    for (Map.Entry<Place, long[]> sum : sums.entrySet()) {
      Place at = sum.getKey();
      long scale = scaleOf(built.get(at.recording()), unit);
      long count = sum.getValue()[0];
      long weight = Math.multiplyExact(sum.getValue()[1], scale);
      samples.add(
          new Sample(
              at.recording(),
              at.role(),
              at.stack(),
              at.code(),
              at.address(),
              count,
              weight,
              Placement.JVM));
    }
    Timeline.Builder timeline = new Timeline.Builder();
    for (int i = 0; i < built.size(); i++) {
      timeline.add(timelines.get(i).build(), scaleOf(built.get(i), unit));
    }
    return new Profile(
        event,
        unit,
        built,
        stacks.build(),
        samples,
        timeline.build(),
        classes,
        versions,
        counts.build(built),
        warnings);
  }

  /** What turns a recorded weight into the profile's unit. */
  private long scaleOf(Recording recording, Unit unit) {
    return event.isTimed() && unit == Unit.NANOSECONDS ? recording.nanosPerSample() : 1;
  }

  private static Unit unitOf(List<Recording> recordings) throws FormatException {
    List<Recording> sampled = recordings.stream().filter(r -> r.samples() > 0).toList();
    long paces =
        sampled.stream()
            .map(r -> List.of(r.intervalNanos(), r.run().number(Fact.EVENT_COUNT), r.isTickBound()))
            .distinct()
            .count();
    if (paces <= 1) {
      return Unit.SAMPLES;
    }
    if (sampled.stream().anyMatch(recording -> recording.nanosPerSample() == 0)) {
      throw new FormatException(
          "one recording does not give its interval as a time, so it cannot be summed with the"
              + " others; report on it by itself");
    }
    return Unit.NANOSECONDS;
  }
}
