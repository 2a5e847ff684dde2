package dev.hotline.agent;

import dev.hotline.agent.hot.Recompiler;
import dev.hotline.agent.listener.Batch;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs an attached recording: shows its windows to the recompiler, notes in the profile when that
 * has settled, and keeps the samples fresh enough for it and for the user who watches.
 */
final class AttachWarmUp implements WindowSink, DrainPace, AutoCloseable {
  private static final long LONGEST_NANOS = TimeUnit.MILLISECONDS.toNanos(9_500);
  private static final long SHORTEST_DRAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long LONGEST_DRAIN_NANOS = TimeUnit.SECONDS.toNanos(1);

  // An engine loses samples while it is drained, which matters once they are to be kept.
  private static final int RESTS_WARMING = 3;
  private static final int RESTS_SETTLED = 200;
  // The share of a warm program's samples that may be in the JIT, or in code that awaits it.
  private static final double COLD_SHARE = 0.2;

  private final RecordingWriter writer;
  private final @Nullable Recompiler recompiler;
  private volatile boolean settled;

  // Since the start. On a busy machine the samples may lag seconds behind the clock.
  private volatile long drainedUpTo = Long.MAX_VALUE;
  private long seenUpTo;
  private boolean cold;
  private long warmSince;

  /** With {@code cold}, the JVM may have discarded all its compiled code as the agent came in. */
  AttachWarmUp(RecordingWriter writer, @Nullable Recompiler recompiler, boolean cold) {
    this.cold = cold;
    this.writer = writer;
    this.recompiler = recompiler;
  }

  @Override
  public void accept(Window window, @Nullable Batch batch, boolean last) throws IOException {
    if (recompiler != null && !last) {
      recompiler.observe(window.of(writer.firstEvent()));
    }
    long elapsed = System.nanoTime() - writer.startNanos();
    if (cold && !last && (isWarm(window.of(writer.firstEvent())) || elapsed > LONGEST_NANOS)) {
      cold = false;
      warmSince = elapsed;
    } else if (cold && last) {
      writer.warn(
          "to count calls this JDK discarded its compiled code, and the program was still warming up"
              + " again, so costs per operation are too high; attach for 30s, or once more");
    }
    if (!settled
        && !cold
        && (recompiler == null || !(recompiler.hasPurpose() || recompiler.hasActed()))) {
      settle(0);
    }
    writer.accept(window, batch, last);
    if (!settled
        && !cold
        && recompiler != null
        && (recompiler.hasSettled(Math.min(seenUpTo, elapsed))
            || elapsed > LONGEST_NANOS
            || last)) {
      long warm = recompiler.warmSince();
      settle(!recompiler.hasActed() ? 0 : warm > 0 ? warm : elapsed);
    }
    seenUpTo = drainedUpTo; // What has been drained by now is in the next window at the latest.
  }

  private static boolean isWarm(Window window) {
    long all = 0;
    long warming = 0;
    for (Sum sum : window.sums()) {
      ThreadRole role = ThreadRole.of(sum.thread());
      int physical = window.stacks().physical(sum.stack());
      FrameKind kind =
          physical == StackTree.EMPTY ? FrameKind.NATIVE : window.stacks().frame(physical).kind();
      if (role == ThreadRole.JIT || (role == ThreadRole.PROGRAM && physical != StackTree.EMPTY)) {
        all += sum.count();
        warming +=
            role == ThreadRole.JIT || kind == FrameKind.INTERPRETED || kind == FrameKind.C1
                ? sum.count()
                : 0;
      }
    }
    return (double) warming < COLD_SHARE * (double) all;
  }

  private void settle(long nanos) throws IOException {
    settled = true;
    writer.add(new Run().with(Fact.SETTLED_NANOS, Math.max(nanos, warmSince)));
  }

  @Override
  public long drainNanos(long lastDrainTookNanos) {
    drainedUpTo = System.nanoTime() - lastDrainTookNanos - writer.startNanos();
    long rest = lastDrainTookNanos * (settled ? RESTS_SETTLED : RESTS_WARMING);
    return Math.max(SHORTEST_DRAIN_NANOS, Math.min(rest, LONGEST_DRAIN_NANOS));
  }

  @Override
  public long maxAgeNanos() {
    return LONGEST_DRAIN_NANOS / 2;
  }

  @Override
  public void close() {
    if (recompiler != null) {
      recompiler.close();
    }
  }
}
