package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Sums the corrected samples of several files. Where a view wants only lines, recordings of one
 * build and one rate have their samples under the first of them, and none keeps its machine code.
 */
final class Merger {
  private final Predicate<Recording> keptWhole;
  private final SampleSums sums = new SampleSums();
  private final List<RecordingBuilder> standIns = new ArrayList<>();

  Merger(Treatment treatment) {
    this.keptWhole = treatment.keptWhole();
  }

  /** Adds a file's profile, whose recordings were built by these builders. */
  void add(Profile file, List<RecordingBuilder> recordings) {
    boolean[] whole = new boolean[recordings.size()];
    int[] owners = new int[whole.length];
    for (int i = 0; i < whole.length; i++) {
      RecordingBuilder recording = recordings.get(i);
      // Only its machine code tells which of two versions of a class a sample was in.
      whole[i] = keptWhole.test(file.recordings().get(i)) || recording.hasTwoVersionsOfAClass();
      owners[i] = (whole[i] ? recording : standInFor(recording)).index();
    }
    boolean[] wanted = new boolean[file.stacks().size()];
    for (Sample sample : file.samples()) {
      wanted[sample.stack()] = true;
    }
    int[] stackIds = sums.graft(file.stacks(), wanted);
    for (Sample sample : file.samples()) {
      Sample kept = whole[sample.recording()] ? sample : sample.withoutCode();
      sums.add(kept.at(stackIds[sample.stack()]).of(owners[sample.recording()]));
    }
  }

  private RecordingBuilder standInFor(RecordingBuilder recording) {
    recording.dropCode();
    for (RecordingBuilder earlier : standIns) {
      if (earlier.canStandFor(recording)) {
        earlier.takeClassesOf(recording);
        return earlier;
      }
    }
    standIns.add(recording);
    return recording;
  }

  StackTree stacks() {
    return sums.stacks();
  }

  List<Sample> samples() {
    return sums.samples();
  }
}
