package dev.hotline.jfr;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Chunk;
import dev.hotline.format.WindowBuilder;
import java.io.IOException;

/** Passes on the blocks of a recording, with a window in the place of each chunk. */
public final class Unpacker implements BlockSink {
  private final BlockSink next;
  private final TickerNotes notes = new TickerNotes();

  public Unpacker(BlockSink next) {
    this.next = next;
  }

  @Override
  public void write(Block block) throws IOException {
    next.write(block instanceof Chunk ? windowOf((Chunk) block) : block);
  }

  private Block windowOf(Chunk chunk) throws IOException {
    WindowBuilder window = new WindowBuilder(0, chunk.code());
    new JfrSamples(chunk.event(), chunk.interval())
        .read(new JfrChunk(chunk.unpack()), chunk.offsetNanos(), window, notes);
    return window.build();
  }
}
