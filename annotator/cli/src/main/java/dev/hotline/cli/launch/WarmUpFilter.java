package dev.hotline.cli.launch;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.format.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Passes on an attached recording without its warm-up, in which the hot code was being recompiled.
 * A recording with too little after its warm-up is passed on whole. So is one whose operations are
 * stated, since some of them may have been done in the warm-up.
 */
public final class WarmUpFilter implements BlockSink {
  private static final long ENOUGH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final BlockSink out;
  private final List<Block> held = new ArrayList<>();
  private Run facts = new Run();
  private Status latest = Status.NONE;
  private Status start = Status.NONE;
  private int firstSlice;
  private boolean decided;
  private long samples;

  public WarmUpFilter(BlockSink out) {
    this.out = out;
  }

  @Override
  public void write(Block block) throws IOException {
    if (block instanceof Run more) {
      facts = facts.with(more);
      if (more.number(Fact.SETTLED_NANOS) > 0 && !facts.has(Fact.OPERATIONS)) {
        start = firstStatusFrom(more.number(Fact.SETTLED_NANOS));
      }
    } else if (block instanceof Status status) {
      latest = status;
    } else if (block instanceof Window window) {
      samples += window.samples();
    }
    if (block instanceof Window || block instanceof Work || block instanceof Status) {
      held.add(block);
    } else {
      out.write(block);
    }
    if (!decided
        && facts.has(Fact.SETTLED_NANOS)
        && latest.since(start).elapsedNanos() >= Math.min(ENOUGH_NANOS, start.elapsedNanos())) {
      decided = true;
      long startMillis = facts.number(Fact.START_MILLIS) + start.elapsedNanos() / 1_000_000;
      out.write(new Run().with(Fact.START_MILLIS, startMillis).with(Fact.SETTLED_NANOS, 0));
      // A status has the time of the windows before it.
      List<Block> warmUp = held.subList(0, held.indexOf(start) + 1);
      firstSlice =
          warmUp.stream()
              .flatMap(it -> it instanceof Window window ? window.sums().stream() : Stream.empty())
              .mapToInt(Sum::slice)
              .max()
              .orElse(0);
      warmUp.clear();
    }
    if (decided) {
      release(firstSlice, start);
    }
  }

  private Status firstStatusFrom(long nanos) {
    return held.stream()
        .filter(Status.class::isInstance)
        .map(Status.class::cast)
        .filter(status -> status.elapsedNanos() >= nanos)
        .findFirst()
        .orElse(latest);
  }

  private void release(int slice, Status since) throws IOException {
    for (Block block : held) {
      if (block instanceof Status status) {
        out.write(status.since(since));
      } else if (block instanceof Work work) {
        out.write(work.since(slice));
      } else if (block instanceof Window window && window.since(slice).samples() > 0) {
        out.write(window.since(slice));
      }
    }
    held.clear();
  }

  /** Whether the agent has begun to record. */
  public boolean hasBegun() {
    return facts.has(Fact.ENGINE) || facts.has(Fact.EVENTS);
  }

  /** What the agent has said of the recording so far. */
  public Run facts() {
    return facts;
  }

  /** Those of the warm-up too. */
  public long samples() {
    return samples;
  }

  /** Says that no block follows. */
  public void end() throws IOException {
    release(0, Status.NONE);
  }
}
