package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Takes the blocks of a recording as they come, and keeps its last few seconds. */
public final class RecentSamples implements BlockSink {
  private final long spanNanos;
  private final List<Block> context = new ArrayList<>();
  private final Deque<Block> recent = new ArrayDeque<>();
  private Status start = Status.NONE;
  private Status latest = Status.NONE;

  public RecentSamples(long spanNanos) {
    this.spanNanos = spanNanos;
  }

  @Override
  public void write(Block block) {
    if (block instanceof Status status) {
      latest = status;
      recent.add(status);
      forget();
    } else if (block instanceof Window) {
      recent.add(block);
    } else {
      context.add(block);
    }
  }

  /** A status follows each window, and gives the time at which it ends. */
  private void forget() {
    for (Block block : List.copyOf(recent)) {
      if (block instanceof Status status && latest.since(status).elapsedNanos() >= spanNanos) {
        start = status;
        for (Block gone = null; gone != status; ) {
          gone = recent.remove();
        }
      }
    }
  }

  /** Those of the recording, once it has begun. */
  public List<Event> events() {
    return context.stream()
        .filter(Run.class::isInstance)
        .map(Run.class::cast)
        .reduce(new Run(), Run::with)
        .events();
  }

  /** How long the recording has run. */
  public long elapsedNanos() {
    return latest.elapsedNanos();
  }

  /** Those seconds, with the lines as the JVM gave them. */
  public Profile profile(Event event) {
    ProfileBuilder profile = new ProfileBuilder(Selection.allOf(event));
    RecordingBuilder recording = profile.newRecording();
    context.forEach(recording::write);
    recent.forEach(recording::write);
    recording.write(latest.since(start));
    return profile.build().profile();
  }
}
