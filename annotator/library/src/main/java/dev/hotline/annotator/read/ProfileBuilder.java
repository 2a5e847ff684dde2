package dev.hotline.annotator.read;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.profile.When;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sums the windows of one file's recordings into a profile. */
final class ProfileBuilder {
  private final Selection selection;
  private final Event event;
  private final Set<Event> offered = EnumSet.noneOf(Event.class);
  private final Set<Event> leftOut = EnumSet.noneOf(Event.class);
  private final List<RecordingBuilder> recordings = new ArrayList<>();
  private final ClassVersions classes = new ClassVersions();
  private final Map<Long, ClassBytes> classFiles = new HashMap<>();
  private final CountsBuilder counts = new CountsBuilder();
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final SampleSums sums = new SampleSums();

  ProfileBuilder(Selection selection) {
    this.selection = selection;
    this.event = selection.event();
  }

  Selection selection() {
    return selection;
  }

  Event event() {
    return event;
  }

  /** Notes events that a recording has beside those that are being read. */
  void offers(Set<Event> events) {
    offered.addAll(events);
  }

  /** Notes the events that a recording has, and says whether it belongs in this profile. */
  boolean admits(Set<Event> events) {
    offered.addAll(events);
    if (!events.contains(event)) {
      leftOut.addAll(events);
    }
    return events.contains(event);
  }

  RecordingBuilder newRecording() {
    RecordingBuilder recording = new RecordingBuilder(this, recordings.size());
    recordings.add(recording);

    return recording;
  }

  CountsBuilder counts() {
    return counts;
  }

  void warn(Diagnostic diagnostic) {
    diagnostics.add(diagnostic);
  }

  /** Whether the selection has every thread, just after a status. */
  boolean keepsAllAt(Status status) {
    return selection.threads().isEmpty()
        && selection.keepsSlice((int) (status.elapsedNanos() / Sum.SLICE_NANOS));
  }

  /** Takes whether the recording has several events, and returns the samples that it has kept. */
  long add(int recording, Window window, boolean hasOthers, Timeline.Builder timeline) {
    StackTree local = window.stacks();
    BitSet ours = hasOthers && event == Event.CPU ? SamplerWork.in(local) : new BitSet();
    Map<String, Optional<ThreadRole>> roles = new HashMap<>();
    List<Sum> kept = new ArrayList<>(window.sums().size());
    boolean[] wanted = new boolean[local.size()];

    for (Sum sum : window.sums()) {
      ThreadRole role = roles.computeIfAbsent(sum.thread(), this::roleIfKept).orElse(null);
      if (role != null && selection.keepsSlice(sum.slice())) {
        kept.add(sum);
        wanted[sum.stack()] = true;
        role = ours.get(sum.stack()) ? ThreadRole.AGENT : role;
        timeline.add(sum.slice(), Activity.of(role, local, sum.stack()), sum.weight());
      }
    }
    int[] stackIds = sums.graft(local, wanted);
    for (Sum sum : kept) {
      ThreadRole role = roles.computeIfAbsent(sum.thread(), this::roleIfKept).orElseThrow();
      sums.add(
          sampleOf(
              sum,
              recording,
              ours.get(sum.stack()) ? ThreadRole.AGENT : role,
              stackIds[sum.stack()]));
    }
    return kept.stream().mapToLong(Sum::count).sum();
  }

  private Sample sampleOf(Sum sum, int recording, ThreadRole role, int stack) {
    // An address means nothing without its code, and would only keep equal samples apart.
    long address = sum.code() == Sum.NONE ? Sum.NONE : sum.address();
    Sample sample =
        new Sample(
            recording, role, stack, sum.code(), address, sum.count(), sum.weight(), Placement.JVM);
    return selection.keepsTimes() ? sample.taken(When.at(sum.slice(), sum.weight())) : sample;
  }

  private Optional<ThreadRole> roleIfKept(String thread) {
    return selection.keepsThread(thread) ? Optional.of(ThreadRole.of(thread)) : Optional.empty();
  }

  void add(ClassInfo info) {
    classes.add(info);
  }

  /** The one copy of a class file, however many recordings hold it. */
  ClassBytes share(ClassBytes file, long hash) {
    return classFiles.computeIfAbsent(hash, first -> file);
  }

  Reading build() {
    List<Recording> built = recordings.stream().map(RecordingBuilder::build).toList();
    Unit unit =
        switch (event) {
          case CPU, WALL -> Unit.SAMPLES;
          case ALLOC, LIVE -> Unit.BYTES;
          case LOCK -> Unit.NANOSECONDS;
        };
    return new Reading(
        new Profile(
            event,
            unit,
            built,
            sums.stacks(),
            sums.samples(),
            classes.first(),
            classes.several(),
            counts.build(built),
            diagnostics),
        offered,
        leftOut);
  }
}
