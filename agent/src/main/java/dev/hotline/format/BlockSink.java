package dev.hotline.format;

import java.io.IOException;

/** Takes the blocks of one recording. */
@FunctionalInterface
public interface BlockSink {
  void write(Block block) throws IOException;
}
