package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Merges the windows of any number of recordings into one profile. */
final class ProfileBuilder {
  private final Selection selection;
  private final Event event;
  private final Treatment treatment;
  private final Set<Event> offered = EnumSet.noneOf(Event.class);
  private final Set<Event> leftOut = EnumSet.noneOf(Event.class);
  private final List<RecordingBuilder> recordings = new ArrayList<>();
  private final List<Timeline.Builder> timelines = new ArrayList<>();
  private final Map<String, ClassInfo> classes = new HashMap<>();
  private final Map<String, List<ClassInfo>> versions = new HashMap<>();
  private final Map<Long, ClassBytes> classFiles = new HashMap<>();
  private final CountsBuilder counts = new CountsBuilder();
  private final Set<String> warnings = new LinkedHashSet<>();
  private SampleSums ofFile = new SampleSums();
  private int firstOfFile;
  private boolean correctionWarned;
  private @Nullable Merger earlierFiles;

  ProfileBuilder(Selection selection, Event event, Treatment treatment) {
    this.selection = selection;
    this.event = event;
    this.treatment = treatment;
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

  /** Whether the selection has every thread, just after a status. */
  boolean keepsAllAt(Status status) {
    return selection.threads().isEmpty()
        && selection.keepsSlice((int) (status.elapsedNanos() / Sum.SLICE_NANOS));
  }

  /** Returns the samples that it has kept. */
  long add(int recording, Window window) {
    StackTree local = window.stacks();
    Map<String, Optional<ThreadRole>> roles = new HashMap<>();
    List<Sum> kept = new ArrayList<>(window.sums().size());
    boolean[] wanted = new boolean[local.size()];
    Timeline.Builder timeline = timelines.get(recording);
    for (Sum sum : window.sums()) {
      ThreadRole role = roles.computeIfAbsent(sum.thread(), this::roleIfKept).orElse(null);
      if (role != null && sum.event() == event && selection.keepsSlice(sum.slice())) {
        kept.add(sum);
        wanted[sum.stack()] = true;
        timeline.add(sum.slice(), Activity.of(role, local, sum.stack()), sum.weight());
      }
    }
    int[] stackIds = ofFile.graft(local, wanted);
    for (Sum sum : kept) {
      ThreadRole role = roles.computeIfAbsent(sum.thread(), this::roleIfKept).orElseThrow();
      ofFile.add(sampleOf(sum, recording - firstOfFile, role, stackIds[sum.stack()]));
    }
    return kept.stream().mapToLong(Sum::count).sum();
  }

  private static Sample sampleOf(Sum sum, int recording, ThreadRole role, int stack) {
    // An address means nothing without its code, and would only keep equal samples apart.
    long address = sum.code() == Sum.NONE ? Sum.NONE : sum.address();
    return new Sample(
        recording, role, stack, sum.code(), address, sum.count(), sum.weight(), Placement.JVM);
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
  ClassBytes share(ClassBytes file, long hash) {
    return classFiles.computeIfAbsent(hash, first -> file);
  }

  /** Says that the recordings so far are whole, and that another file follows. */
  void nextFile() {
    if (earlierFiles == null) {
      earlierFiles = new Merger(treatment);
    }
    earlierFiles.add(correctFile(), recordings.subList(firstOfFile, recordings.size()));
    firstOfFile = recordings.size();
  }

  private Profile correctFile() {
    Profile raw =
        new Profile(
            event,
            Unit.SAMPLES, // The weights are as recorded, until all the rates are known.
            recordings.stream().skip(firstOfFile).map(RecordingBuilder::build).toList(),
            ofFile.stacks(),
            ofFile.samples(),
            Timeline.EMPTY,
            classes,
            Map.of(),
            new CountsBuilder().build(List.of()),
            List.of());
    ofFile = new SampleSums();
    Profile corrected = treatment.correction().apply(raw);
    // The files of one directory mostly lack the same things, so the first speaks for all.
    if (!correctionWarned) {
      correctionWarned = warnings.addAll(corrected.warnings());
    }
    return corrected;
  }

  Profile build() throws FormatException {
    if (earlierFiles == null) {
      Profile only = correctFile();
      return build(only.stacks(), only.samples());
    }
    Merger all = earlierFiles;
    nextFile();
    return build(all.stacks(), all.samples());
  }

  private Profile build(StackTree stacks, List<Sample> recorded) throws FormatException {
    List<Recording> built = recordings.stream().map(RecordingBuilder::build).toList();
    Unit unit =
        switch (event) {
          case CPU, WALL -> unitOf(built);
          case ALLOC -> Unit.BYTES;
          case LOCK -> Unit.NANOSECONDS;
        };
    long[] scales = built.stream().mapToLong(recording -> scaleOf(recording, unit)).toArray();
    List<Sample> samples = recorded;
    if (Arrays.stream(scales).anyMatch(scale -> scale != 1)) {
      Samples.Builder scaled = new Samples.Builder();
      recorded.forEach(sample -> scaled.add(sample.times(scales[sample.recording()])));
      samples = scaled.build();
    }
    Timeline.Builder timeline = new Timeline.Builder();
    for (int i = 0; i < built.size(); i++) {
      timeline.add(timelines.get(i).build(), scales[i]);
    }
    return new Profile(
        event,
        unit,
        built,
        stacks,
        samples,
        timeline.build(),
        classes,
        versions,
        counts.build(built),
        List.copyOf(warnings));
  }

  /** What turns a recorded weight into the profile's unit. */
  private long scaleOf(Recording recording, Unit unit) {
    return event.isTimed() && unit == Unit.NANOSECONDS ? recording.nanosPerSample() : 1;
  }

  private static Unit unitOf(List<Recording> recordings) throws FormatException {
    List<Recording> sampled = recordings.stream().filter(r -> r.samples() > 0).toList();
    long paces = sampled.stream().map(Recording::pace).distinct().count();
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
