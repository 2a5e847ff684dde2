package dev.hotline.annotator.read;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets one of our recordings into a profile if it is of the profile's event and benchmark. */
final class EventGate implements BlockSink {
  private final ProfileBuilder profile;
  private final List<Block> held = new ArrayList<>();
  private String benchmark = "";
  private boolean decided;
  private @Nullable RecordingBuilder recording;

  EventGate(ProfileBuilder profile) {
    this.profile = profile;
  }

  @Override
  public void write(Block block) {
    if (recording != null) {
      recording.write(block);
    } else if (!decided) {
      held.add(block);
      if (block instanceof Run facts && facts.has(Fact.BENCHMARK)) {
        benchmark = facts.text(Fact.BENCHMARK);
      }
      if (block instanceof Run facts && facts.has(Fact.EVENT)) {
        decide(Event.of(facts));
      } else if (block instanceof Window window && !window.sums().isEmpty()) {
        decide(window.sums().get(0).event()); // The facts were lost to damage.
      }
    }
  }

  private void decide(Event event) {
    decided = true;
    if (profile.selection().benchmarks().test(benchmark) && profile.admits(Set.of(event))) {
      recording = profile.newRecording();
      held.forEach(recording::write);
    }
    held.clear();
  }

  /** After the last block: the recording, unless it was not let in. */
  Optional<RecordingBuilder> finish() {
    if (!decided && profile.selection().benchmarks().test(benchmark)) {
      recording = profile.newRecording();
      held.forEach(recording::write);
    }
    return Optional.ofNullable(recording);
  }
}
