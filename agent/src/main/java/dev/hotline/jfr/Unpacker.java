package dev.hotline.jfr;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Chunk;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.WindowBuilder;
import java.io.IOException;
import java.util.List;

/**
 * Passes on the blocks of a recording, with a window in the place of each chunk. One has to get all
 * of them, since the earlier ones say how to read the later.
 */
public final class Unpacker implements BlockSink {
  private final BlockSink next;
  private final List<Event> events;
  private final TickerNotes notes = new TickerNotes();
  private Run facts = new Run();

  public Unpacker(BlockSink next) {
    this(next, Event.ALL);
  }

  /** Decodes only some events of each chunk. */
  public Unpacker(BlockSink next, List<Event> events) {
    this.next = next;
    this.events = events;
  }

  @Override
  public void write(Block block) throws IOException {
    if (block instanceof Run) {
      facts = facts.with((Run) block);
    }
    next.write(block instanceof Chunk ? windowOf((Chunk) block) : block);
  }

  private Block windowOf(Chunk chunk) throws IOException {
    WindowBuilder window = new WindowBuilder(0, chunk.code());
    JfrChunk samples = null;
    for (Event event : events) {
      Long interval = chunk.intervals().get(event);
      if (interval != null) {
        samples = samples == null ? new JfrChunk(chunk.unpack()) : samples;
        if (event == Event.CPU) {
          notes.beside(chunk.intervals().containsKey(Event.WALL) ? new WallWakeUps(samples) : null);
        }
        new JfrSamples(event, interval, facts.of(event))
            .read(samples, chunk.offsetNanos(), window, event == Event.CPU ? notes : null);
      }
    }
    return window.build();
  }
}
