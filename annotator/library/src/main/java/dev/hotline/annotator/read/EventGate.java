package dev.hotline.annotator.read;

import static java.util.stream.Collectors.toSet;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets one of our recordings into a profile if it has the profile's event and benchmark. */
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
      if (block instanceof Run facts && !facts.events().isEmpty()) {
        decide(Set.copyOf(facts.events()));
      } else if (block instanceof Window window && !window.sums().isEmpty()) {
        // The facts were lost to damage.
        decide(window.sums().stream().map(Sum::event).collect(toSet()));
      }
    }
  }

  private void decide(Set<Event> events) {
    decided = true;
    if (profile.selection().benchmarks().test(benchmark) && profile.admits(events)) {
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
