package dev.hotline.annotator.launch;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes on an attached recording without its warm-up, in which the hot code was being recompiled.
 * A recording that ends early, with less after the warm-up than in it, is passed on whole.
 */
public final class SettledPart implements BlockSink {
  private final BlockSink out;
  private final long wantedNanos;
  private final List<Block> held = new ArrayList<>();
  private Run facts = new Run();
  private Status latest = Status.NONE;
  private Status start = Status.NONE;
  private int firstSlice;
  private boolean decided;
  private long samples;

  public SettledPart(BlockSink out, long wantedNanos) {
    this.out = out;
    this.wantedNanos = wantedNanos;
  }

  @Override
  public void write(Block block) throws IOException {
    if (block instanceof Run more) {
      facts = facts.with(more);
      if (more.number(Fact.SETTLED_NANOS) > 0) {
        start = latest;
        firstSlice = (int) (start.elapsedNanos() / Sum.SLICE_NANOS);
        samples = 0;
      }
    } else if (block instanceof Status status) {
      latest = status;
    } else if (block instanceof Window window) {
      samples += window.samples();
    }
    if (block instanceof Window || block instanceof Status) {
      held.add(block);
    } else {
      out.write(block);
    }
    if (!decided && isSettled() && elapsedNanos() >= Math.min(wantedNanos, start.elapsedNanos())) {
      decided = true;
      long startMillis = facts.number(Fact.START_MILLIS) + start.elapsedNanos() / 1_000_000;
      out.write(new Run().with(Fact.START_MILLIS, startMillis).with(Fact.SETTLED_NANOS, 0));
    }
    if (decided) {
      release(firstSlice, start);
    }
  }

  private void release(int slice, Status since) throws IOException {
    for (Block block : held) {
      if (block instanceof Status status) {
        out.write(status.since(since));
      } else if (block instanceof Window window && window.since(slice).samples() > 0) {
        out.write(window.since(slice));
      }
    }
    held.clear();
  }

  /** Whether the agent has begun to record. */
  public boolean hasBegun() {
    return facts.has(Fact.ENGINE);
  }

  public boolean isSettled() {
    return facts.has(Fact.SETTLED_NANOS);
  }

  /** The time that counts towards the duration. */
  public long elapsedNanos() {
    return isSettled() ? latest.since(start).elapsedNanos() : 0;
  }

  /** Those since it settled, or until then those of the warm-up. */
  public long samples() {
    return samples;
  }

  /** Says that no block follows. */
  public void end() throws IOException {
    release(0, Status.NONE);
  }
}
