package dev.hotline.annotator.attribution;

import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Event;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives each sample the correction that is true of it, and its kind of cost. A clock interrupts a
 * running thread at any instruction, which needs {@link Attribution}. A thread that allocates or
 * waits has called the JVM, which knows from where.
 */
public final class Corrections {
  private Corrections() {}

  public static Profile apply(Profile raw, Progress progress) {
    return FrameCosts.apply(place(raw, progress));
  }

  private static Profile place(Profile raw, Progress progress) {
    if (raw.event() == Event.CPU) {
      return Attribution.apply(raw, progress);
    }
    List<Sample> running = new ArrayList<>();
    List<Sample> atCalls = new ArrayList<>();
    for (Sample sample : raw.samples()) {
      if (raw.wasInterrupted(sample)) {
        running.add(sample);
      } else if (raw.recordings().get(sample.recording()).engine().equals(Recording.PPROF)) {
        atCalls.add(sample); // Its writer may have moved it, or cut its stack.
      } else {
        atCalls.add(sample.placed(Placement.EXACT));
      }
    }
    // Attribution only adds to the tree, so the stacks of the other samples stay valid.
    Profile placed = Attribution.apply(raw.with(raw.stacks(), running), progress);
    atCalls.addAll(placed.samples());
    Profile all = raw.with(placed.stacks(), atCalls);
    return raw.event().isInBytes() ? all : MonitorLines.apply(all);
  }
}
